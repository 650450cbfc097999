ApplicationNotFound:
  means: A ServiceBinding names a workload that does not exist in its namespace, or its selector matches none
  rules: [servicebinding.workload-missing, servicebinding.selector-matches-nothing]
ServiceBinding:
  also: [service binding, binding]
  means: It collects a service's credentials into a Secret, and injects that into a workload as files or variables
CollectionReady:
  means: Whether the operator could read the binding's services, and the values that their annotations name
  rules: [servicebinding.service-missing, servicebinding.no-binding-data]
InjectionReady:
  means: Whether the operator could write the Secret into the workload. It does not notice if that is taken out again
  rules: [servicebinding.workload-missing, servicebinding.injection-removed]
