OOMKilled:
  also: [OOM, out of memory, exit code 137, "137"]
  means: The kernel stopped a container because it used more memory than its limit, or than the node had left
  rules: [workloads.out-of-memory]
CrashLoopBackOff:
  also: [crash loop, crashloop, BackOff]
  means: >-
    A container keeps exiting, and the kubelet waits longer before each restart, up to five minutes. The reason is in
    its exit code and in the log of its last run
  rules: [workloads.crash-loop, workloads.liveness-probe-fails]
ImagePullBackOff:
  also: [ErrImagePull, InvalidImageName]
  means: The node cannot fetch a container's image, because it does not exist, needs a login or is out of reach
  rules: [workloads.image-pull, workloads.pull-secret-missing]
CreateContainerConfigError:
  means: A container cannot be set up, usually because a Secret, a ConfigMap or one of their keys is missing
  rules: [workloads.config-missing, workloads.key-missing, workloads.runs-as-root]
Pending:
  also: [FailedScheduling, Unschedulable]
  means: A Pod that has not started, usually because no node suits it or its volume is not there
  rules: [workloads.insufficient-resources, workloads.no-matching-node, workloads.claim-unbound]
ContainerCreating:
  also: [FailedMount]
  means: The Pod has a node, and waits for its volumes or its network
  rules: [workloads.mount-fails, workloads.sandbox-fails]
Evicted:
  means: The kubelet removed a Pod because its node ran short of memory or disk
  rules: [workloads.evicted]
ProgressDeadlineExceeded:
  also: [rollout]
  means: A Deployment's new Pods did not become ready in time. Kubernetes does not roll back, and the old Pods keep serving
  rules: [workloads.rollout-stuck]
BackoffLimitExceeded:
  means: A Job's Pods failed more often than its `backoffLimit` allows, so it has given up
  rules: [workloads.job-failed]
probe:
  also: [liveness probe, readiness probe]
  means: A check that the kubelet repeats. A failed readiness probe takes the Pod out of its Service, and a failed liveness probe restarts the container
  rules: [workloads.readiness-probe-fails, workloads.liveness-probe-fails]
taint:
  also: [toleration]
  means: A mark on a node that keeps off every Pod which has no toleration for it
  rules: [workloads.untolerated-taint]
ResourceQuota:
  also: [quota]
  means: A cap on what all the Pods of a namespace may ask for. A rollout needs room for its extra Pods too
  rules: [workloads.quota-exceeded]
Pod: {means: One or more containers that run together on a node}
Deployment: {also: [ReplicaSet], means: 'It keeps a number of identical Pods running, with one ReplicaSet for each version of their template'}
StatefulSet: {means: 'It runs Pods that keep their names and volumes, and updates them one at a time'}
DaemonSet: {means: It runs one Pod on each node}
Job: {also: [CronJob], means: 'A Job runs Pods until they succeed, and a CronJob starts one on a schedule'}
Service: {also: [endpoints], means: One address for the ready Pods that its selector matches, rules: [workloads.no-endpoints]}
Ingress: {means: It asks a controller to route requests from outside to Services, rules: [workloads.ingress-class]}
PersistentVolumeClaim: {also: [PVC, StorageClass], means: 'A request for a volume, which its StorageClass provides', rules: [workloads.claim-unbound]}
HorizontalPodAutoscaler: {also: [HPA, autoscaler], means: It sets a workload's number of Pods by their load, rules: [workloads.autoscaler-needs-request]}
PodDisruptionBudget: {also: [PDB], means: It limits how many Pods a drain may evict at once, rules: [workloads.budget-blocks-drain]}
