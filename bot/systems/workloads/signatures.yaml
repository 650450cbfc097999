# In every context but admission, `it` is the Subject: the Pod, narrowed to one container where the error is one's.

# What the container runtime says when it cannot start a container.
- rule: workloads.image-wrong-platform
  context: [runtime]
  pattern: (?i)exec format error
  problem: "{image} is not built for {platform}, which gives an exec format error"
  advice: "Publish the image for {platform}. A script with no #! line gives the same error."
  then: pods.images:wrong_platform
  examples:
    - "exec /app/server: exec format error"

- rule: workloads.runs-as-root
  context: [runtime]
  pattern: runAsNonRoot.*non-numeric user \((?P<user>[^)]{1,64})\)
  problem: runAsNonRoot is set, but image {it.container.image} names its user {user}, not a numeric UID
  advice: &run-as Set securityContext.runAsUser of {it.container.title} to a UID other than 0
  then: pods.subject:as_other_user
  examples:
    - container has runAsNonRoot and image has non-numeric user (nobody), cannot verify user is non-root

- rule: workloads.runs-as-root
  context: [runtime]
  pattern: runAsNonRoot
  problem: runAsNonRoot is set, but image {it.container.image} would run as root
  advice: *run-as
  then: pods.subject:as_other_user
  examples:
    - container has runAsNonRoot and image will run as root

- rule: workloads.container-cannot-start
  context: [runtime]
  pattern: 'exec:? \\?"?(?P<program>[^\s"\\]{1,200})\\?"?: .{0,250}?permission denied'
  problem: its command {program} is not executable (permission denied)
  advice: Make {program} executable for the container's user, and rebuild image {it.container.image}.
  examples:
    - 'unable to start container process: exec: "/start.sh": permission denied: unknown'

# The runtime found the file, and the kernel could not load it.
- rule: workloads.container-cannot-start
  context: [runtime]
  pattern: '^exec (?P<program>\S{1,200}): no such file'
  problem: the interpreter or loader of {program} is not found (no such file or directory)
  advice: "Rebuild the image: check a script's #! line and CRLF endings, or a binary's C library."
  examples:
    - "exec /start.sh: no such file or directory"

- rule: workloads.container-cannot-start
  context: [runtime]
  pattern: 'exec:? \\?"?(?P<program>[^\s"\\]{1,200})\\?"?: .{0,250}?(?:not found|no such file)'
  problem: its command {program} is not found in image {it.container.image}
  advice: Correct the command or the image of {it.container.title}
  then: pods.subject:with_other_command
  examples:
    - 'unable to start container process: exec: "gunicorn": executable file not found in $PATH: unknown'

# The telling line of a crashed program's log.
- rule: workloads.out-of-memory
  context: [program]
  pattern: 'OutOfMemory(?:Error|Exception)(?!: unable to create)|\bMemoryError|(?:heap|runtime:|error:) out of memory'
  problem: "runs out of memory: {it.container.title}, with {allowed}, crashes"
  advice: If the program's heap size is set, as by -Xmx or --max-old-space-size, raise that
  then: pods.memory:heap_full
  examples:
    - "java.lang.OutOfMemoryError: Java heap space"
    - "fatal error: runtime: out of memory"

# A failed pull: the container's waiting reason, a colon, and the kubelet's message.
- rule: workloads.image-pull
  context: [pull]
  pattern: ^ErrImageNeverPull
  problem: it is not on the node, and imagePullPolicy is Never
  advice: Load the image onto the node, or set imagePullPolicy of {it.container.title} to IfNotPresent
  then: pods.images:never_pulled
  examples:
    - 'ErrImageNeverPull: Container image "web:dev" is not present with pull policy of Never'

- rule: workloads.image-wrong-platform
  context: [pull]
  pattern: no match for platform|no matching manifest for|no image found in (?:manifest|image)
  problem: it is not built for {platform}
  advice: Publish the image for {platform}.
  then: pods.images:wrong_platform
  examples:
    - "ErrImagePull: no match for platform in manifest: not found"

- rule: workloads.image-pull
  context: [pull]
  pattern: no space left on device
  problem: the disk of node {it.node.name} is full (no space left on device)
  advice: Have the node's disk cleared or enlarged, or use a smaller image.
  then: pods.images:on_node
  examples:
    - "ErrImagePull: failed to extract layer sha256:9f: write /var/lib/containerd/x.so: no space left on device"

# What a probe got. The fix is the same for all, so only the problem is used.
- rule: workloads.readiness-probe-fails
  context: [probe]
  pattern: 'statuscode: (?P<status>\d{3})'
  problem: it answers HTTP {status}
  examples:
    - "HTTP probe failed with statuscode: 503"

- rule: workloads.readiness-probe-fails
  context: [probe]
  pattern: ':(?P<port>\d{1,5}): connect: connection refused'
  problem: connection refused, so nothing listens on port {port}
  examples:
    - 'Get "http://10.0.0.7:9090/live": dial tcp 10.0.0.7:9090: connect: connection refused'

- rule: workloads.readiness-probe-fails
  context: [probe]
  pattern: deadline exceeded|Client\.Timeout|i/o timeout|timed out
  problem: it does not answer before the timeout
  examples:
    - 'Get "http://10.0.0.7:8080/": context deadline exceeded (Client.Timeout exceeded while awaiting headers)'

- rule: workloads.readiness-probe-fails
  context: [probe]
  pattern: 'exec: "(?P<command>[^"]{1,200})": .{0,250}?(?:not found|no such file)'
  problem: the command {command} is not found in the image
  examples:
    - 'unable to start container process: exec: "curl": executable file not found in $PATH: unknown'

# Attaching and mounting.
- rule: workloads.volume-in-use
  context: [volume]
  pattern: Multi-Attach(?:.*used by pod\(s\) (?P<holder>[\w.-]{1,253}))?
  problem: "{volume} is still {place} another node (Multi-Attach)"
  advice: A ReadWriteOnce volume serves one node, so set one replica and strategy Recreate
  then: pods.startup:held_elsewhere
  examples:
    - Multi-Attach error for volume "pvc-41c2" Volume is already used by pod(s) web-77aa-k1p

- rule: workloads.mount-fails
  context: [volume]
  pattern: driver name (?P<driver>\S{1,253}) not found|does not contain driver (?P<driver2>\S{1,253})
  problem: CSI driver {driver} is not running on its node
  advice: Install the CSI driver, or repair its node plugin.
  then: pods.startup:driver_absent
  examples:
    - driver name secrets-store.csi.k8s.io not found in the list of registered CSI drivers

- rule: workloads.mount-fails
  context: [volume]
  pattern: (?P<reason>hostPath .{1,300})
  problem: "{reason}"
  advice: Create the path on the node, or correct the hostPath volume
  then: pods.subject:in_template
  examples:
    - 'MountVolume.SetUp failed for volume "data" : hostPath type check failed: /data is not a directory'

# Why the kubelet evicted a Pod.
- rule: workloads.evicted
  context: [eviction]
  pattern: 'low on resource: \[?(?P<resource>[\w-]{1,63})'
  problem: the node ran low on {resource}
  advice: Pods that use more than they request go first. Raise resources.requests.{resource}
  then: pods.subject:request_more
  examples:
    - "The node was low on resource: memory. Threshold quantity: 100Mi, available: 12Mi."

- rule: workloads.evicted
  context: [eviction]
  pattern: (?i)^(?P<reason>.{0,300}exceed\w* (?:the|its) .{0,40}limit.{0,200}?)[. ]*$
  problem: "{reason}"
  advice: Write less to local disk, or raise the ephemeral-storage limit or the sizeLimit
  then: pods.subject:in_template
  examples:
    - Pod ephemeral local storage usage exceeds the total limit of containers 1Gi.

# The scheduler names a filter for each node. The one that stopped the nodes which came closest is the cause, so the
# filters that run last stand first.
- rule: workloads.unschedulable
  context: [scheduler]
  pattern: volume node affinity|PersistentVolume's node affinity|no available volume zone
  problem: its volume is tied to a zone or node where the Pod cannot run (volume node affinity conflict)
  advice: Add a node where the volume is, or loosen the Pod's node selector and affinity
  then: pods.subject:in_template
  examples:
    - "0/1 nodes are available: 1 node(s) had volume node affinity conflict."

- rule: workloads.unschedulable
  context: [scheduler]
  pattern: anti-affinity
  problem: its pod anti-affinity, or that of Pods already running, rules out every node that is left
  advice: Add nodes, or run fewer replicas or make the podAntiAffinity preferred
  then: pods.subject:prefer_apart
  examples:
    - "0/1 nodes are available: 1 node(s) didn't match pod anti-affinity rules."

- rule: workloads.unschedulable
  context: [scheduler]
  pattern: match pod affinity
  problem: no node runs the Pods that its pod affinity asks for
  advice: Start those Pods, or correct the podAffinity
  then: pods.subject:in_template
  examples:
    - "0/1 nodes are available: 1 node(s) didn't match pod affinity rules."

- rule: workloads.unschedulable
  context: [scheduler]
  pattern: topology spread
  problem: no node satisfies its topology spread constraints
  advice: Add nodes where they are lacking, or loosen topologySpreadConstraints
  then: pods.subject:in_template
  examples:
    - "0/1 nodes are available: 1 node(s) didn't match pod topology spread constraints."

- rule: workloads.unschedulable
  context: [scheduler]
  pattern: max volume count
  problem: the nodes cannot attach any more volumes
  advice: Add a node, or use fewer volumes
  then: pods.subject:in_template
  examples:
    - "0/1 nodes are available: 1 node(s) exceed max volume count."

- rule: workloads.unschedulable
  context: [scheduler]
  pattern: free ports
  problem: its hostPort is already taken on every node that would suit
  advice: Add a node, or change or drop the hostPort
  then: pods.subject:in_template
  examples:
    - "0/1 nodes are available: 1 node(s) didn't have free ports for the requested pod ports."

- rule: workloads.untolerated-taint
  context: [scheduler]
  pattern: taint|were unschedulable
  then: pods.filters:shut_out
  examples:
    - "0/2 nodes are available: 1 Insufficient nvidia.com/gpu, 1 node(s) had untolerated taint {dedicated: ml}."

- rule: workloads.insufficient-resources
  context: [scheduler]
  pattern: Insufficient \w
  then: pods.filters:too_little
  examples:
    - "0/3 nodes are available: 3 Insufficient memory."

- rule: workloads.insufficient-resources
  context: [scheduler]
  pattern: Too many pods
  problem: the nodes already run as many Pods as they may (too many pods)
  advice: Add a node.
  examples:
    - "0/1 nodes are available: 1 Too many pods."

- rule: workloads.no-matching-node
  context: [scheduler]
  pattern: node affinity|node selector|NodeAffinity
  then: pods.filters:unmatched
  examples:
    - "0/1 nodes are available: 1 node(s) didn't match Pod's node affinity/selector."

- rule: workloads.untolerated-taint
  context: [scheduler]
  pattern: taint|were unschedulable
  then: pods.filters:reported_taints
  examples:
    - "0/1 nodes are available: 1 node(s) were unschedulable."

- rule: workloads.unschedulable
  context: [scheduler]
  pattern: no nodes available
  problem: the cluster has no nodes
  advice: Add a node.
  examples:
    - no nodes available to schedule pods

# The API server refuses a Pod. `it` is the Pod's Owner, and the Reader.
- rule: workloads.limit-range
  context: [admission]
  pattern: (?<![^\s\[])(?P<bound>(?:m(?:ax|in)imum \S{1,64} usage|\S{1,64} max limit to request ratio) per \w+ is [^\]]{0,400}[^\].])
  problem: "{range} forbids them, as {bound}"
  advice: Bring the requests and limits within that range
  then: controllers.admission:outside_limit_range
  examples:
    - 'pods "web-5d9c-" is forbidden: maximum memory usage per Container is 1Gi, but limit is 4Gi'

- rule: workloads.pod-security
  context: [admission]
  pattern: 'violates PodSecurity "(?P<level>\w+)[^"]{0,20}": (?P<checks>.+)'
  problem: they violate the Pod Security level {level} that namespace {namespace} enforces ({checks})
  then: controllers.admission:below_security_level
  examples:
    - 'pods "agent-k2" is forbidden: violates PodSecurity "baseline:latest": host namespaces (hostNetwork=true)'
