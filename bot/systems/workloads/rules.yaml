Containers:
  workloads.crash-loop:
    means: A container keeps exiting, and the answer quotes the line of its last log that best says why. A container that is ready for the moment counts too, if it has restarted three times and last did so under 10 minutes ago
    check: Run `kubectl logs POD --previous`
    fix: Mend what the log reports.
  workloads.container-failed:
    means: A container exited with an error, and is not restarted
    check: Run `kubectl logs POD`
    fix: Mend what the log reports.
  workloads.out-of-memory:
    means: The kernel killed a container (OOMKilled), its memory limit is too low for it to start, or its log says that its heap is full
    check: Read Last State and Limits in `kubectl describe pod NAME`
    fix: Raise the memory limit, unless the program leaks.
  workloads.container-cannot-start:
    means: The container's command is missing or not executable, or the container runtime refuses the container
    check: Read State and Last State in `kubectl describe pod NAME`
    fix: Correct the command, or rebuild the image.
  workloads.runs-as-root:
    means: The Pod sets `runAsNonRoot`, but the image's user is root, or is a name and not a number
    check: Read State in `kubectl describe pod NAME`
    fix: Set `securityContext.runAsUser` to a UID other than 0.
  workloads.init-container-stuck:
    means: An init container has run for more than 10 minutes
    check: Run `kubectl logs POD -c CONTAINER`
    fix: Provide what it is waiting for.
  workloads.liveness-probe-fails:
    means: The kubelet kills the container because its liveness or startup probe fails
    check: Look for Unhealthy and Killing Events in `kubectl describe pod NAME`
    fix: Correct the probe, or give a slow program a startup probe.
  workloads.readiness-probe-fails:
    means: A readiness probe or gate keeps the Pod out of service. The Pod counts as progressing until five probes have failed or 2 minutes have passed
    check: Look for Unhealthy Events in `kubectl describe pod NAME`
    fix: Correct the probe, or mend what keeps the program from being ready.
Images, configuration and volumes:
  workloads.image-pull:
    means: 'The node''s disk is full, the image is absent under `imagePullPolicy: Never`, or the pull fails for a reason that no shared `source.*` or `network.*` rule knows'
    check: Look for Failed Events in `kubectl describe pod NAME`
    fix: Correct the image, or make it available to the node.
  workloads.image-name-invalid:
    means: The image's name cannot be parsed
    check: Read the container's `image`
    fix: Correct the image's name.
  workloads.image-wrong-platform:
    means: The image is not built for the node's CPU architecture
    check: Compare the image's platforms with the node's label `kubernetes.io/arch`
    fix: Publish the image for that architecture, or select other nodes.
  workloads.pull-secret-missing:
    means: The registry wants a login, and a Secret listed in `imagePullSecrets` does not exist
    check: Run `kubectl get secret NAME`
    fix: Create the pull secret, or correct its name.
  workloads.config-missing:
    means: A ConfigMap or Secret that the Pod requires does not exist
    check: Run `kubectl get configmap NAME` or `kubectl get secret NAME`
    fix: Create it, or correct its name.
  workloads.key-missing:
    means: A ConfigMap or Secret lacks a key that the Pod requires
    check: Run `kubectl describe` on it, which lists its keys
    fix: Add the key, or correct the reference.
  workloads.claim-missing:
    means: The Pod names a PersistentVolumeClaim that does not exist
    check: Run `kubectl get pvc`
    fix: Create the claim, or correct its name.
  workloads.mount-fails:
    means: A volume cannot be attached or mounted
    check: Look for FailedMount and FailedAttachVolume Events in `kubectl describe pod NAME`
    fix: Correct the volume's settings, or repair its storage or driver.
  workloads.volume-in-use:
    means: The volume is still attached to another node
    check: Run `kubectl get volumeattachments`
    fix: Run one replica, with the strategy Recreate.
  workloads.sandbox-fails:
    means: The node cannot set up the Pod's network, or the sandbox that its containers run in
    check: Look for FailedCreatePodSandBox Events in `kubectl describe pod NAME`
    fix: Repair the node's network plugin or container runtime.
Creating Pods:
  workloads.service-account-missing:
    means: The ServiceAccount that the template names does not exist
    check: Run `kubectl get serviceaccounts`
    fix: Create it, or correct its name.
  workloads.class-missing:
    means: The PriorityClass or RuntimeClass that the template names does not exist
    check: Run `kubectl get priorityclasses,runtimeclasses`
    fix: Name a class that exists.
  workloads.quota-exceeded:
    means: A ResourceQuota has no room for another Pod
    check: Run `kubectl describe resourcequota`
    fix: Ask for less, free some of the quota, or have it raised.
  workloads.quota-needs-resources:
    means: A ResourceQuota demands requests or limits that a container does not set
    check: Run `kubectl describe resourcequota`
    fix: Set them on every container.
  workloads.limit-range:
    means: Requests or limits are outside what a LimitRange allows
    check: Run `kubectl describe limitrange`
    fix: Bring them within the range.
  workloads.pod-security:
    means: The template violates the Pod Security level that its namespace enforces
    check: Read the namespace's label `pod-security.kubernetes.io/enforce`
    fix: Set the `securityContext` that the level asks for.
  workloads.create-refused:
    means: The API server refuses the Pods for a reason that no rule knows
    check: Look for FailedCreate in `kubectl get events`
    fix: Correct what the message names.
Scheduling:
  workloads.insufficient-resources:
    means: No node is large enough for the Pod's requests, or none has that much free
    check: Compare the requests with `kubectl describe nodes`
    fix: Lower the requests, or add a node.
  workloads.no-matching-node:
    means: No node matches the node selector or affinity. A DaemonSet that runs nowhere for this reason is still healthy
    check: Run `kubectl get nodes --show-labels`
    fix: Correct the selector, or label a node.
  workloads.untolerated-taint:
    means: Every node that would suit the Pod is tainted or cordoned
    check: Read Taints in `kubectl describe nodes`
    fix: Add a toleration, or uncordon a node.
  workloads.unschedulable:
    means: Something else rules out every node, such as pod affinity, topology spread, a host port or a volume's zone, or the Pod's scheduler is not running
    check: Look for FailedScheduling Events in `kubectl describe pod NAME`
    fix: Loosen the constraint, or add a node that meets it.
Rollouts and Jobs:
  workloads.in-progress:
    means: It is rolling out, starting, running or being deleted, waits for a new node, or has been fixed and waits for a retry
    check: Run `kubectl get KIND NAME --watch`
    fix: Wait.
  workloads.rollout-stuck:
    means: A Deployment's progress deadline has passed, and no Pod says why
    check: Run `kubectl rollout status deployment NAME`
    fix: See what its Pods are doing.
  workloads.not-ready:
    means: It has not been ready for more than 10 minutes, for a reason that no rule knows
    check: Run `kubectl describe KIND NAME`
    fix: Mend what its Events report.
  workloads.paused:
    means: A Deployment is paused, a Job or CronJob is suspended, or a scheduling gate holds a Pod back
    check: Read `spec.paused`, `spec.suspend` or `spec.schedulingGates`
    fix: Resume it, unless it was paused on purpose.
  workloads.scaled-to-zero:
    means: 'The workload has `replicas: 0`, which gives the verdict paused'
    check: Read `spec.replicas`
    fix: Scale it up, if it should run.
  workloads.job-failed:
    means: A Job gave up and no Pod says why, or a CronJob's last run did not succeed and its Job is unread or gone
    check: Run `kubectl describe job NAME`
    fix: Read the logs of its Pods.
  workloads.job-deadline:
    means: A Job or a Pod ran for longer than its `activeDeadlineSeconds`
    check: Run `kubectl describe job NAME`
    fix: Find out why it is slow, or raise the deadline.
  workloads.schedule-missed:
    means: A CronJob skips its runs, or one is more than 5 minutes overdue
    check: Compare `status.lastScheduleTime` with the schedule
    fix: Correct the schedule or `startingDeadlineSeconds`, or end the Job that blocks it.
Nodes and deletion:
  workloads.evicted:
    means: The kubelet evicted the Pod or turned it away. This counts against its workload only while that lacks Pods
    check: Read the Pod's `status.message`
    fix: Request what the Pod really uses.
  workloads.node-not-ready:
    means: The Pod's node is NotReady or gone
    check: Run `kubectl get nodes`
    fix: Bring the node back, or replace it.
  workloads.stuck-terminating:
    means: A Pod is still there 2 minutes after its grace period ended, or another object 5 minutes after it was deleted
    check: Read `metadata.deletionTimestamp` and `metadata.finalizers`
    fix: Mend what holds it. Force it out only as a last resort.
Claims and Services:
  workloads.storage-class-missing:
    means: The claim's StorageClass does not exist
    check: Run `kubectl get storageclasses`
    fix: Create the claim anew with a class that exists.
  workloads.no-default-storage-class:
    means: The claim names no StorageClass, and the cluster has no default
    check: Run `kubectl get storageclasses`
    fix: Name a class, or mark one as the default.
  workloads.claim-unbound:
    means: The provisioner refuses the claim or has not answered in 5 minutes, or no volume matches it
    check: Run `kubectl describe pvc NAME`
    fix: Repair the provisioner, or create a volume that matches.
  workloads.volume-lost:
    means: The claim's PersistentVolume is gone
    check: Run `kubectl get persistentvolumes`
    fix: Create the volume again for its disk, or restore a backup.
  workloads.no-endpoints:
    means: The Service's selector matches no Pod, or the workload behind it is scaled to zero
    check: Compare the selector with `kubectl get pods --show-labels`
    fix: Correct the selector, or scale the workload up.
  workloads.target-port:
    means: None of the Service's ports leads to a port of its Pods
    check: Compare `targetPort` with the containers' `ports`
    fix: Set `targetPort` to the Pods' port.
  workloads.load-balancer-pending:
    means: A LoadBalancer Service has no address, because no controller has taken it on, the controller reports an error, or 5 minutes have passed
    check: Run `kubectl describe service NAME`
    fix: Install or repair the load balancer controller.

Ingresses, autoscalers, budgets and namespaces:
  workloads.ingress-class:
    means: The Ingress has no address, and its class does not exist, or it names none and there is no default
    check: Run `kubectl get ingressclasses`
    fix: Name a class that exists.
  workloads.ingress-port:
    means: A backend names a port that its Service does not have
    check: Compare the backend with `kubectl get service NAME`
    fix: Name the Service's port, and not the container's.
  workloads.ingress-tls:
    means: The Secret for a TLS host does not exist, so visitors get the controller's default certificate
    check: Run `kubectl get secret NAME`
    fix: Create the Secret, or correct its name.
  workloads.ingress-no-address:
    means: The Ingress has no address after 5 minutes, or its controller warns about it. If its neighbours have none either, the verdict is unknown
    check: Run `kubectl describe ingress NAME`
    fix: Mend what the ingress controller reports.
  workloads.autoscaler-needs-request:
    means: The autoscaler aims at a share of a request that a container does not set
    check: Read ScalingActive in `kubectl describe hpa NAME`
    fix: Set the request on every container.
  workloads.metrics-api-missing:
    means: Nothing serves the metrics API that the autoscaler reads
    check: Look for `metrics.k8s.io` in `kubectl get apiservices`
    fix: Install metrics-server, or the adapter for that metric.
  workloads.autoscaler-failing:
    means: The autoscaler cannot scale for another reason. Pods that are not measured yet get 5 minutes
    check: Run `kubectl describe hpa NAME`
    fix: Correct the metric or the target that the message names.
  workloads.autoscaler-at-maximum:
    means: The autoscaler wants more Pods than `maxReplicas` allows. It is still healthy
    check: Read ScalingLimited in `kubectl describe hpa NAME`
    fix: Raise `maxReplicas`, if the load is real.
  workloads.budget-blocks-drain:
    means: A disruption budget allows no eviction although all its Pods are healthy, or two budgets select one Pod
    check: Read ALLOWED DISRUPTIONS in `kubectl get pdb`
    fix: Run one more Pod, loosen the budget, or keep only one.
  workloads.budget-selects-none:
    means: A disruption budget's selector matches no Pod and no workload, but comes close to one
    check: Compare the selector with `kubectl get pods --show-labels`
    fix: Correct the selector.
  workloads.namespace-held:
    means: A Namespace stays Terminating, because an object in it has a finalizer that nothing removes. It is failing after 5 minutes
    check: Read the conditions in `kubectl describe namespace NAME`
    fix: Bring back the finalizer's controller, or remove the finalizer.
