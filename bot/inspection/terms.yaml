finalizer:
  also: [stuck finalizer, Terminating, stuck deleting, deletionTimestamp]
  means: >-
    A name in `metadata.finalizers` that keeps a deleted object until its controller has cleaned up. If that controller
    is down or cannot finish, the object stays. Mend the controller first: removing the finalizer by hand skips the
    clean-up, and leaves behind what the object made
  rules: [generic.deletion-stuck, workloads.namespace-held]
reconcile:
  also: [reconciling, reconciliation]
  means: One pass of a controller, which compares what an object asks for with what exists, and changes what differs
condition:
  means: >-
    An entry in `status.conditions`, with a type, a status of True, False or Unknown, a reason and a message. The
    object's controller writes it, so it goes stale when that controller stops
observedGeneration:
  also: [generation, stale status]
  means: >-
    The version of the spec that the controller last acted on. While it is lower than `metadata.generation`, the status
    describes an older spec
  rules: [generic.status-stale, generic.controller-down]
controller:
  also: [operator]
  means: A program in the cluster that watches objects of some kinds, makes what they ask for, and writes their status
  rules: [generic.controller-down]
field manager:
  also: [managedFields]
  means: >-
    The tool that wrote a field, as the API server recorded it, such as `kubectl-edit` or `kapp`. It is not a person.
    The time is that of the tool's last write to any of its fields
impact:
  also: [degraded, never ran, previous version serves]
  means: >-
    How bad a fault is. Down: nothing serves. Degraded: a part does. Stale: the previous version still serves, and no
    change reaches it. Never ran: it has not worked yet
