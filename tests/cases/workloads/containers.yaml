.pod: &pod
  apiVersion: v1
  kind: Pod
  metadata:
    name: web-5d9c-x2v
    namespace: shop
    creationTimestamp: "2026-01-01T11:30:00Z"
    labels: {app: web, pod-template-hash: 5d9c}
    ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-5d9c, controller: true}]
.event: &event
  apiVersion: v1
  kind: Event
  metadata: {name: first, namespace: shop}
  involvedObject: {kind: Pod, name: web-5d9c-x2v, namespace: shop}
  type: Warning
  lastTimestamp: "2026-01-01T11:59:00Z"
.ask: &ask {ask: pod web-5d9c-x2v -n shop}
.spec: &spec {nodeName: node-1, containers: [&app {name: app, image: "registry.example/shop/web:1.4"}]}
.looping: &looping
  name: app
  restartCount: 7
  state: {waiting: {reason: CrashLoopBackOff}}
  lastState: {terminated: {exitCode: 1, reason: Error}}
.crashing: &crashing {<<: *pod, spec: *spec, status: {phase: Running, containerStatuses: [*looping]}}
.crash: &crash {verdict: failing, rule: workloads.crash-loop, cause: Pod/shop/web-5d9c-x2v}
.killed: &killed {<<: *looping, lastState: {terminated: {exitCode: 137, reason: OOMKilled}}}

crash-python-with-password:
  <<: *ask
  story: The database rejects the login, and the log prints the connection string.
  expect: {<<: *crash, says: [crash loop, code 1, password authentication failed], fix: [-c app --previous], never: [fake-Xy7-pw]}
  objects: [*crashing]
  logs:
    shop/web-5d9c-x2v/app.previous.log: |
      INFO connecting to postgresql://web:fake-Xy7-pw@pg.shop.svc:5432/web
      Traceback (most recent call last):
        File "/app/main.py", line 12, in <module>
          conn = psycopg.connect(url)
      psycopg.OperationalError: FATAL:  password authentication failed for user "web"

crash-unset-variable:
  <<: *ask
  story: A JSON log names a variable that the template does not set. Only the current log is left.
  expect: {<<: *crash, says: ["cannot start: REDIS_URL is not set"], fix: [patch deployment web, '{"name":"app","env":[{"name":"REDIS_URL","value":"VALUE"}]}']}
  objects: [*crashing]
  logs:
    shop/web-5d9c-x2v/app.previous.log: unable to retrieve container logs for containerd://5c1f
    shop/web-5d9c-x2v/app.log: |
      {"level":"error","ts":1767268700.1,"msg":"cannot start","error":"REDIS_URL is not set"}
      {"level":"info","ts":1767268700.2,"msg":"shutting down"}

crash-on-mounted-config:
  <<: *ask
  story: The file that the program cannot parse comes from a ConfigMap.
  expect: {<<: *crash, says: [unknown directive], fix: [edit configmap web-conf]}
  objects:
    - <<: *crashing
      spec:
        <<: *spec
        volumes: [{name: conf, configMap: {name: web-conf}}]
        containers: [{<<: *app, volumeMounts: [{name: conf, mountPath: /etc/nginx/conf.d}]}]
  logs: {shop/web-5d9c-x2v/app.previous.log: 'nginx: [emerg] unknown directive "lisen" in /etc/nginx/conf.d/web.conf:2'}

crash-log-unread:
  <<: *ask
  story: A pasted Pod has no log, but it has a termination message.
  complete: false
  expect: {<<: *crash, says: [code 2, licence expired]}
  objects:
    - <<: *crashing
      status: {phase: Running, containerStatuses: [{<<: *looping, lastState: {terminated: {exitCode: 2, message: licence expired}}}]}

crash-caught-while-up:
  <<: *ask
  story: The Pod is Ready for the moment, two minutes after its ninth crash.
  expect: {<<: *crash, says: ["panic: assignment to entry in nil map"]}
  objects:
    - <<: *crashing
      status:
        phase: Running
        containerStatuses:
          - {name: app, ready: true, restartCount: 9, state: {running: {}}, lastState: {terminated: {exitCode: 2, finishedAt: "2026-01-01T11:58:00Z"}}}
  logs: {shop/web-5d9c-x2v/app.previous.log: "panic: assignment to entry in nil map\n\ngoroutine 1 [running]:\nmain.main()\n\t/src/main.go:9 +0x2c\n"}

old-restarts-are-no-fault:
  <<: *ask
  story: The last crash was yesterday.
  expect: {verdict: healthy}
  objects:
    - <<: *crashing
      status:
        phase: Running
        containerStatuses:
          - {name: app, ready: true, restartCount: 9, state: {running: {}}, lastState: {terminated: {exitCode: 2, finishedAt: "2025-12-31T09:00:00Z"}}}

crash-exit-zero:
  <<: *ask
  story: The command ends at once, with success.
  expect: {<<: *crash, says: [code 0], fix: [foreground, Job]}
  objects:
    - {<<: *crashing, status: {phase: Running, containerStatuses: [{<<: *looping, lastState: {terminated: {exitCode: 0, reason: Completed}}}]}}

crash-init-container:
  <<: *ask
  story: The migration fails, so the main container never starts.
  expect: {<<: *crash, says: [init container migrate, relation "orders" does not exist], also: []}
  objects:
    - <<: *pod
      spec: &with-init {<<: *spec, initContainers: [{name: migrate, image: migrate}]}
      status:
        phase: Pending
        initContainerStatuses: [{<<: *looping, name: migrate}]
        containerStatuses: &initializing [{name: app, state: {waiting: {reason: PodInitializing}}}]
  logs: {shop/web-5d9c-x2v/migrate.previous.log: 'ERROR: relation "orders" does not exist'}

init-container-never-ends:
  <<: *ask
  story: The init container has waited half an hour for a database.
  expect: {<<: *crash, rule: workloads.init-container-stuck, says: [30 minutes, init container migrate, waiting for pg]}
  objects:
    - <<: *pod
      spec: *with-init
      status:
        phase: Pending
        initContainerStatuses: [{name: migrate, state: {running: {startedAt: "2026-01-01T11:30:00Z"}}}]
        containerStatuses: *initializing
  logs: {shop/web-5d9c-x2v/migrate.log: "waiting for pg:5432\n"}

out-of-memory:
  <<: *ask
  story: The container is killed at its limit.
  expect:
    <<: *crash
    rule: workloads.out-of-memory
    says: [OOMKilled, 512Mi]
    fix: [patch deployment web, '{"name":"app","resources":{"limits":{"memory":"1Gi"}}}']
  objects:
    - {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop}}
    - <<: *pod
      spec: {<<: *spec, containers: [{<<: *app, resources: {limits: {memory: 512Mi}}}]}
      status: {phase: Running, containerStatuses: [*killed]}

out-of-memory-without-limit:
  <<: *ask
  story: The node itself ran out.
  expect: {<<: *crash, rule: workloads.out-of-memory, says: [no memory limit], fix: [requests.memory]}
  objects: [{<<: *crashing, status: {phase: Running, containerStatuses: [*killed]}}]

command-not-found:
  <<: *ask
  story: The command is misspelt.
  expect: {<<: *crash, rule: workloads.container-cannot-start, says: [gunicron, not found], fix: [patch deployment web]}
  objects:
    - <<: *crashing
      status:
        phase: Running
        containerStatuses:
          - <<: *looping
            lastState:
              terminated:
                exitCode: 128
                reason: StartError
                message: 'failed to create containerd task: failed to create shim task: OCI runtime create failed: runc create failed: unable to start container process: exec: "gunicron": executable file not found in $PATH: unknown'

command-not-executable:
  <<: *ask
  story: The entry point lacks its execute bit.
  expect: {<<: *crash, rule: workloads.container-cannot-start, says: [/start.sh, not executable]}
  objects:
    - <<: *crashing
      status:
        phase: Running
        containerStatuses:
          - {name: app, state: {waiting: {reason: RunContainerError, message: 'unable to start container process: exec: "/start.sh": permission denied: unknown'}}}

interpreter-not-found:
  <<: *ask
  story: The script has CRLF line endings.
  expect: {<<: *crash, rule: workloads.container-cannot-start, says: [interpreter, /start.sh], fix: [CRLF]}
  objects: [*crashing]
  logs: {shop/web-5d9c-x2v/app.previous.log: "exec /start.sh: no such file or directory\n"}

exec-format-error:
  <<: *ask
  story: An amd64 image on an arm64 node.
  expect: {<<: *crash, rule: workloads.image-wrong-platform, says: [exec format error, arm64, "web:1.4"]}
  objects: [*crashing, {apiVersion: v1, kind: Node, metadata: {name: node-1, labels: {kubernetes.io/arch: arm64}}}]
  logs: {shop/web-5d9c-x2v/app.previous.log: "exec /web: exec format error\n"}

runs-as-root:
  <<: *ask
  story: The image's user is a name, which the kubelet cannot check.
  expect: {<<: *crash, rule: workloads.runs-as-root, says: [runAsNonRoot, nobody], fix: [runAsUser]}
  objects:
    - <<: *crashing
      status:
        phase: Pending
        containerStatuses:
          - name: app
            state: {waiting: {reason: CreateContainerConfigError, message: "container has runAsNonRoot and image has non-numeric user (nobody), cannot verify user is non-root"}}

.probed: &probed
  <<: *spec
  containers:
    - {<<: *app, ports: [{containerPort: 8080}], livenessProbe: {httpGet: {path: /live, port: 9090}}, readinessProbe: {httpGet: {path: /ready, port: 8080}}}
.refused: &refused
  <<: *event
  reason: Unhealthy
  message: 'Liveness probe failed: Get "http://10.0.0.7:9090/live": dial tcp 10.0.0.7:9090: connect: connection refused'

liveness-wrong-port:
  <<: *ask
  story: The kubelet kills a healthy program, because the probe asks the wrong port.
  expect: {<<: *crash, rule: workloads.liveness-probe-fails, says: [liveness probe, /live, connection refused, 9090], fix: [declares only 8080]}
  objects:
    - {<<: *pod, spec: *probed, status: {phase: Running, containerStatuses: [{<<: *looping, lastState: {terminated: {exitCode: 137, reason: Error}}}]}}
    - *refused

liveness-fails-because-of-crash:
  <<: *ask
  story: The probe fails only because the program has already exited by itself.
  expect: {<<: *crash, says: [bad flag]}
  objects: [{<<: *crashing, spec: *probed}, *refused]
  logs: {shop/web-5d9c-x2v/app.previous.log: "error: bad flag\n"}

readiness-fails:
  <<: *ask
  story: The program has answered 503 for half an hour.
  expect: {<<: *crash, rule: workloads.readiness-probe-fails, says: [readiness probe, /ready, HTTP 503]}
  objects:
    - {<<: *pod, spec: *probed, status: {phase: Running, containerStatuses: [{name: app, state: {running: {startedAt: "2026-01-01T11:30:00Z"}}}]}}
    - &unready {<<: *event, reason: Unhealthy, count: 2, message: "Readiness probe failed: HTTP probe failed with statuscode: 503"}

readiness-warming-up:
  <<: *ask
  story: Two failed probes in the first twenty seconds are no fault.
  expect: {<<: *crash, verdict: progressing, rule: workloads.readiness-probe-fails, says: [HTTP 503]}
  objects:
    - {<<: *pod, spec: *probed, status: {phase: Running, containerStatuses: [{name: app, state: {running: {startedAt: "2026-01-01T11:59:40Z"}}}]}}
    - *unready

readiness-gate-closed:
  <<: *ask
  story: The containers are ready, but the load balancer never reports the target healthy.
  expect: {<<: *crash, rule: workloads.readiness-probe-fails, says: [readiness gate example.com/target-health]}
  objects:
    - <<: *pod
      spec: {<<: *spec, readinessGates: [{conditionType: example.com/target-health}]}
      status: {phase: Running, conditions: [{type: Ready, status: "False"}], containerStatuses: [{name: app, ready: true, state: {running: {}}}]}

memory-limit-in-millibytes:
  <<: *ask
  story: 512m was written for 512Mi, so not even the sandbox starts.
  expect: {<<: *crash, rule: workloads.out-of-memory, says: [limit of 512m, "Did you mean 512Mi?"], fix: ['"limits":{"memory":"512Mi"}']}
  objects:
    - {<<: *pod, spec: {<<: *spec, containers: [{<<: *app, resources: {limits: {memory: 512m}}}]}, status: {phase: Pending, containerStatuses: [{name: app, state: {waiting: {reason: ContainerCreating}}}]}}
    - {<<: *event, reason: FailedCreatePodSandBox, message: "runc create failed: unable to start container process: container init was OOM-killed (memory limit too low?): unknown"}

heap-full:
  <<: *ask
  story: The JVM gives up before the kernel kills it.
  expect: {<<: *crash, rule: workloads.out-of-memory, says: [limit of 256Mi, Java heap space], fix: ['"memory":"512Mi"', -Xmx]}
  objects: [&limited {<<: *crashing, spec: {<<: *spec, containers: [{<<: *app, resources: {limits: {memory: 256Mi}}}]}}]
  logs: {shop/web-5d9c-x2v/app.previous.log: 'Exception in thread "main" java.lang.OutOfMemoryError: Java heap space'}

killed-without-a-reason:
  <<: *ask
  story: The kernel killed a child process, so the runtime reports only the exit code.
  expect: {<<: *crash, says: [code 137, perhaps out of memory at its limit of 256Mi]}
  objects: [{<<: *limited, status: {phase: Running, containerStatuses: [{<<: *looping, lastState: {terminated: {exitCode: 137, reason: Error}}}]}}]

probe-command-missing:
  <<: *ask
  story: The image has no curl.
  expect: {<<: *crash, rule: workloads.readiness-probe-fails, says: [the command curl is not found in the image]}
  objects:
    - {<<: *pod, spec: {<<: *spec, containers: [{<<: *app, readinessProbe: {exec: {command: [curl, localhost]}}}]}, status: {phase: Running, containerStatuses: [{name: app, state: {running: {}}}]}}
    - {<<: *event, reason: Unhealthy, message: 'Readiness probe errored and resulted in unknown state: rpc error: code = Unknown desc = OCI runtime exec failed: exec failed: unable to start container process: exec: "curl": executable file not found in $PATH: unknown'}
