.parts:
  - &host
    apiVersion: ansible-operator.lightjack.de/v1alpha1
    kind: AnsibleHost
    metadata: {name: web-1, namespace: ops}
    spec: &host-spec
      ansibleName: web1
      connection: {host: web1.corp.example, port: 2222, user: deploy}
      ssh: &ssh {sshKeySecretRef: {name: login}, sshHostKeySecretRef: {name: web-1-host-key}}
      privilege: {become: true}
      hostVars: "greeting: fake-Marten-77"
    status: {conditions: [{type: Ready, status: "True", reason: HostReady}]}
  - &login
    apiVersion: v1
    kind: Secret
    metadata: {name: login, namespace: ops}
    stringData: {ssh_key: &key "-----BEGIN OPENSSH PRIVATE KEY-----\nb3BlbnNzaC1rZXktdjEAAAAABG5vbmUAAAAEbm9uZSBmYWtl\n-----END OPENSSH PRIVATE KEY-----"}
  - &group
    apiVersion: ansible-operator.lightjack.de/v1alpha1
    kind: AnsibleGroup
    metadata: {name: web, namespace: ops}
    spec: {ansibleName: web, hosts: [{name: web-1}]}
    status: {conditions: [{type: Ready, status: "True", reason: Ready}]}
  - &playbook
    apiVersion: ansible-operator.lightjack.de/v1alpha1
    kind: AnsiblePlaybook
    metadata: {name: site, namespace: ops}
    spec: {git: &git {repo: &repo {url: "https://git.example/ops.git", ref: main}, playbookPath: site.yml, requirementsPath: deps/galaxy.yml}}
  - &nightly
    apiVersion: ansible-operator.lightjack.de/v1alpha1
    kind: AnsibleReconcileJob
    metadata: {name: nightly, namespace: ops}
    spec: {schedule: 0 3 * * *, playbookRef: {name: site}}
    status: {conditions: [&set-up {type: Ready, status: "True"}, {type: Successful, status: "True"}]}
  - &cron {apiVersion: batch/v1, kind: CronJob, metadata: {name: nightly, namespace: ops}, spec: {schedule: 0 3 * * *}}
  - &failed-nightly {<<: *nightly, status: {conditions: [*set-up, {type: Successful, status: "False", reason: JobFailed}]}}
  - &job
    apiVersion: batch/v1
    kind: Job
    metadata: {name: nightly-2, namespace: ops, labels: &run-label {ansible-operator.lightjack.de/owner-reconcile-job: nightly}}
    status: {startTime: "2026-01-01T03:00:00Z", failed: 2, conditions: [{type: Failed, status: "True", reason: BackoffLimitExceeded}]}
  - &pod
    apiVersion: v1
    kind: Pod
    metadata: {name: nightly-2-a, namespace: ops, ownerReferences: [{kind: Job, name: nightly-2, controller: true}]}
    spec: {restartPolicy: Never, nodeName: node-1, initContainers: [{name: init}], containers: [{name: runner}]}
  - &good-job {<<: *job, status: {startTime: "2026-01-01T03:00:00Z", succeeded: 1, conditions: [{type: Complete, status: "True"}]}}
  - &good-pod {<<: *pod, status: {phase: Succeeded}}
  - &active [*playbook, *cron, {<<: *nightly, status: {conditions: [*set-up]}}, {<<: *job, status: {startTime: "2026-01-01T03:00:00Z", active: 1}}]
  - &pending {<<: *pod, status: {phase: Pending, startTime: "2026-01-01T03:00:00Z"}}
  - &event {apiVersion: v1, kind: Event, metadata: {name: e, namespace: ops}, involvedObject: {kind: Pod, name: nightly-2-a}, type: Warning, reason: FailedMount}

old-failure-is-no-fault:
  ask: ansiblereconcilejob nightly -n ops
  story: Yesterday's run failed, and its name sorts last.
  expect: {verdict: healthy}
  objects:
    - [*nightly, *playbook, *cron, *good-job, *good-pod]
    - {<<: *job, metadata: {name: nightly-manual, namespace: ops, labels: *run-label}, status: {startTime: "2025-12-31T03:00:00Z", failed: 2}}

retry-succeeded:
  ask: ansiblereconcilejob nightly -n ops
  story: The first Pod failed, which is enough for Successful=False.
  expect: {verdict: healthy, rule: ansible.run-recovered, cause: AnsibleReconcileJob/ops/nightly, says: [succeeded]}
  objects: [*failed-nightly, *playbook, *cron, *good-job, *good-pod]

running:
  ask: ansiblereconcilejob nightly -n ops
  story: A run is under way.
  expect: {verdict: progressing, rule: ansible.run-in-progress, cause: Job/ops/nightly-2, says: [in progress]}
  objects: [*active, {<<: *pod, status: {phase: Running}}]

stuck-on-never-ready-host:
  ask: ansiblereconcilejob nightly -n ops
  story: The missing ConfigMap only follows from the failed scan.
  expect:
    verdict: failing
    rule: ansible.host-key-scan-failed
    cause: AnsibleHost/ops/web-1
    says: [is refused, stuck Pending, 9 hours]
    fix: [delete job nightly-2]
    also: []
  objects:
    - [*active, *pending, *login]
    - {<<: *event, message: 'MountVolume.SetUp failed for volume "web-1-host-mount" : configmap "web-1-vars" not found'}
    - &never-ready
      <<: *host
      status: {conditions: [{type: Ready, status: "False", reason: HostKeysSecretError, message: 'failed to scan host keys: failed to connect to 192.0.2.7:22: connection refused'}]}

stuck-on-ready-host:
  ask: ansiblereconcilejob nightly -n ops
  story: The key Secret of a Ready host is gone, and Secrets cannot be read.
  expect: {verdict: failing, rule: ansible.key-secret-missing, cause: Secret/ops/login, says: [login does not exist, stuck Pending], also: []}
  objects:
    - [*active, *pending, *host]
    - {<<: *event, message: 'MountVolume.SetUp failed for volume "web-1-key-mount" : secret "login" not found'}
  complete: false

mount-fails-for-another-reason:
  ask: ansiblereconcilejob nightly -n ops
  story: The kubelet cannot fetch the key Secret, which says nothing of what that holds.
  expect: {verdict: failing, rule: workloads.mount-fails, cause: Pod/ops/nightly-2-a, says: [failed to sync secret cache], omits: [ssh_key]}
  objects:
    - [*active, *pending, *host]
    - {<<: *event, message: 'MountVolume.SetUp failed for volume "web-1-key-mount" : failed to sync secret cache: timed out waiting for the condition'}
  complete: false

stuck-for-no-known-reason:
  ask: ansiblereconcilejob nightly -n ops
  story: Nothing says what the Pod waits for.
  expect: {verdict: failing, rule: ansible.run-stuck, cause: Pod/ops/nightly-2-a, says: [stuck Pending, blocks later runs]}
  objects: [*active, *pending, *host, *login]

next-run-will-hang:
  ask: ansiblereconcilejob nightly -n ops
  story: A host that never became Ready was added after the last run.
  expect: {verdict: failing, rule: ansible.host-key-scan-failed, cause: AnsibleHost/ops/web-1, says: [the next will hang]}
  objects: [*nightly, *playbook, *cron, *good-job, *never-ready, *login]

once-ready-host-blocks-nothing:
  ask: ansiblereconcilejob nightly -n ops
  story: The host fails a new scan, but still has all that a run mounts.
  expect: {verdict: healthy}
  objects:
    - [*nightly, *playbook, *cron, *good-job, *never-ready, *login]
    - {apiVersion: v1, kind: ConfigMap, metadata: {name: web-1-vars, namespace: ops}}

cycle-makes-runs-do-nothing:
  ask: ansiblereconcilejob nightly -n ops
  story: Every condition is green, and Ansible exits 0 with no hosts.
  expect: {verdict: failing, rule: ansible.group-cycle, cause: AnsibleGroup/ops/web, says: [cycle, reach no hosts], also: []}
  objects: [*nightly, *playbook, *cron, *good-job, {<<: *group, spec: {groups: [{name: web}]}}]

pattern-matches-no-host:
  ask: ansiblereconcilejob nightly -n ops
  story: The play names the object, not the host's ansibleName.
  expect:
    verdict: failing
    rule: ansible.no-hosts-matched
    cause: AnsiblePlaybook/ops/site
    says: [no hosts matched web-1, "Did you mean web1?"]
  objects:
    - [*nightly, *cron, *good-job, *good-pod, *host, *login]
    - {<<: *playbook, spec: {inline: {playbook: "- hosts: web-1", requirements: "roles: []"}}}
  logs:
    ops/nightly-2-a/runner.log: |
      [WARNING]: Could not match supplied host pattern, ignoring: web-1
      skipping: no hosts matched

image-cannot-be-pulled:
  ask: ansiblereconcilejob nightly -n ops
  story: No host is at fault, so the Pod's own rules explain the wait.
  expect: {verdict: failing, rule: network.dns, cause: "*/ops/nightly-2*", says: [ghcr.io], also: []}
  objects:
    - *active
    - <<: *pod
      spec: {nodeName: node-1, initContainers: [{name: init, image: "ghcr.io/lightjack05/ansible-operator-runner-init:latest"}]}
      status:
        phase: Pending
        initContainerStatuses: [{name: init, state: {waiting: {reason: ErrImagePull, message: "dial tcp: lookup ghcr.io: no such host"}}}]

good-run-without-requirements:
  ask: ansiblereconcilejob nightly -n ops
  story: An inline playbook needs no requirements.
  expect: {verdict: healthy}
  objects: [*nightly, *cron, *good-job, *host, *login, {<<: *playbook, spec: {inline: {playbook: "- hosts: all"}}}]

playbook-from-git-matches-no-host:
  ask: ansiblereconcilejob nightly -n ops
  story: Only the log shows what a playbook in Git targets.
  expect: {verdict: failing, rule: ansible.no-hosts-matched, cause: AnsiblePlaybook/ops/site, says: [no hosts matched web-1]}
  objects: [*nightly, *cron, *good-job, *good-pod, *host, *login, *playbook]
  logs:
    ops/nightly-2-a/runner.log: "[WARNING]: Could not match supplied host pattern, ignoring: web-1"

runs-stopped-after-a-good-one:
  ask: ansiblereconcilejob nightly -n ops
  story: The last run succeeded, and none has started since.
  now: "2026-01-21T12:00:00Z"
  expect: {verdict: failing, rule: workloads.schedule-missed, cause: CronJob/ops/nightly, says: [last ran 20 days ago]}
  objects:
    - [*nightly, *good-job, *host, *login, *playbook]
    - {<<: *cron, status: {lastScheduleTime: "2026-01-01T03:00:00Z", lastSuccessfulTime: "2026-01-01T03:01:00Z"}}

run-fails-after-its-playbook-was-changed:
  ask: ansiblereconcilejob nightly -n ops
  story: Someone pointed the job at another playbook, and the run's Pod has gone.
  expect:
    verdict: failing
    rule: workloads.job-failed
    cause: Job/ops/nightly-2
    says: [failed]
    since: "2026-01-01T03:01:00Z"
    impact: degraded
    changed: ["kubectl-edit: spec.playbookRef.name was set to site"]
  objects:
    - [*playbook, *cron, *job]
    - <<: *nightly
      metadata:
        name: nightly
        namespace: ops
        creationTimestamp: "2025-12-01T00:00:00Z"
        managedFields: [{manager: kubectl-edit, operation: Update, time: "2026-01-01T02:00:00Z", fieldsV1: {"f:spec": {"f:playbookRef": {"f:name": {}}}}}]
      status: {conditions: [*set-up, {type: Successful, status: "False", reason: JobFailed, lastTransitionTime: "2026-01-01T03:01:00Z"}]}
