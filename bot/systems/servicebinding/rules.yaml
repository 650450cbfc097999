What a binding refers to:
  servicebinding.workload-missing:
    means: The workload does not exist. The answer suggests a near name, or a workload of another kind with that name
    check: Look for the object that `spec.application` or `spec.workload` names
    fix: Correct the reference, or create the workload.
  servicebinding.selector-matches-nothing:
    means: No workload has the labels that the binding selects. Labels on a Pod template do not count
    check: Read `kubectl get KIND --show-labels`
    fix: Label the workload itself, or correct the selector.
  servicebinding.service-missing:
    means: A backing service, which may be a plain Secret, does not exist
    check: Look for each object in `spec.services` or `spec.service`
    fix: Correct the reference, or create the service.
  servicebinding.kind-unknown:
    means: The cluster does not serve the kind or version that a reference names
    check: Read `kubectl api-resources --api-group=GROUP`
    fix: Correct the group, version and kind, or install the operator that provides them.

Binding data:
  servicebinding.data-source-missing:
    means: A service says that its data is in a Secret or ConfigMap that does not exist
    check: Read the service's `status.binding.name` and `service.binding` annotations
    fix: Create the Secret or ConfigMap, or correct its name.
  servicebinding.no-binding-data:
    means: The service offers no data to bind. If it is not Ready, its own cause is given instead
    check: Look for `status.binding.name` or `service.binding` annotations on the service
    fix: Annotate what the service should expose, or bind to a Secret.
  servicebinding.annotation-invalid:
    means: A `service.binding` annotation on the service or its CRD cannot be evaluated
    check: Try the annotation's path with `kubectl get KIND NAME -o jsonpath=PATH`
    fix: Correct the annotation, or set the field that its path names.

  servicebinding.injection-removed:
    means: The binding says Ready, but its workload no longer names the binding's Secret. A sync usually took it out
    check: Look for `status.secret` of the binding in the workload's template
    fix: Have the deployer keep the injected fields, as a kapp rebase rule does, and put them back.
Permissions:
  servicebinding.mapping-forbidden:
    means: The user who applied the binding may not read ClusterWorkloadResourceMappings
    check: Run `kubectl auth can-i get clusterworkloadresourcemappings --as=USER`
    fix: Let all signed-in users read them, or upgrade the operator to v1.1.1.
  servicebinding.requester-forbidden:
    means: That user may not read a service, Secret or ConfigMap, or may not get, list or update the workload
    check: Run `kubectl auth can-i VERB KIND --as=USER`
    fix: Grant the permission, or have someone who holds it apply the binding again.
  servicebinding.controller-forbidden:
    means: The servicebinding.io reference controller has no role for the kind of the workload or service
    check: Read `kubectl get clusterroles -l servicebinding.io/controller=true`
    fix: Add a ClusterRole with the label that the controller's role aggregates.

The status:
  servicebinding.stale-status:
    means: What the error complains of has been created or granted since. The verdict is `progressing`
    check: Compare the condition's message with the object that it names
    fix: Wait for the next retry, or restart the controller.
  servicebinding.not-reconciled:
    means: The binding has no status, its status describes an earlier spec, or its finalizer holds up its deletion. If the controller is down, that is blamed
    check: Find the controller in `kubectl get deployments -A`, and read its log
    fix: Start the controller, or mend what it reports.
  servicebinding.unrecognised:
    means: The binding is not Ready, for a reason that no rule knows
    check: Read `kubectl describe` of the binding
    fix: Mend what the message reports.
