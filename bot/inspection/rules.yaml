Stages:
  generic.paused:
    means: A switch in its spec or annotations, or its own status, says that it is not being reconciled
    check: Look for `suspend`, `paused` or the like in `kubectl get KIND NAME -o yaml`
    fix: Resume it, unless it was paused on purpose.
  generic.deleting:
    means: Its deletion began less than 5 minutes ago, waits for something else that is being deleted, or has no finalizer left
    check: Read `metadata.deletionTimestamp`
    fix: Wait for the clean-up.
  generic.deletion-stuck:
    means: Its deletion began earlier, and a finalizer still holds it
    check: Read `metadata.finalizers`, and the controller's log
    fix: Mend what the controller reports. Remove the finalizer only as a last resort.
  generic.no-status:
    means: No controller has reported on it. After 5 minutes its health is unknown, since its kind may never get a status
    check: Look for `status` in `kubectl get KIND NAME -o yaml`
    fix: Check that the operator is installed, and watches this namespace.
  generic.status-stale:
    means: Its status describes an earlier spec
    check: Compare `metadata.generation` with `status.observedGeneration`
    fix: Wait for the controller.
  generic.controller-down:
    means: It waits for its controller, whose Deployment has no ready Pod
    check: Find the controller in `kubectl get deployments -A`
    fix: Scale the controller up, or mend what keeps its Pods down.
