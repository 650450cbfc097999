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
  - &suspended {<<: *cron, spec: {suspend: true}}

schedule-with-seconds:
  ask: ansiblereconcilejob nightly -n ops
  story: The schedule has six fields, so no CronJob was made.
  expect:
    verdict: failing
    rule: ansible.schedule-invalid
    cause: AnsibleReconcileJob/ops/nightly
    says: [6 fields, No CronJob exists]
    fix: ['"schedule":"30 2 * * *"']
  objects:
    - *playbook
    - <<: *nightly
      spec: {schedule: "0 30 2 * * *", playbookRef: {name: site}}
      status: {conditions: [{type: Ready, status: "False", reason: ReconcileError, message: 'CronJob.batch "nightly" is invalid: spec.schedule: Invalid value: "0 30 2 * * *": expected exactly 5 fields, found 6: [0 30 2 * * *]'}]}

schedule-out-of-range:
  ask: ansiblereconcilejob nightly -n ops
  story: An edit broke the schedule, so the old CronJob is suspended.
  expect:
    verdict: failing
    rule: ansible.schedule-invalid
    cause: AnsibleReconcileJob/ops/nightly
    says: [0 25 * * *, above maximum (23), suspended the CronJob]
  objects:
    - *playbook
    - *suspended
    - <<: *nightly
      spec: {schedule: "0 25 * * *", playbookRef: {name: site}}
      status: {conditions: [{type: Ready, status: "False", reason: ReconcileError, message: 'CronJob.batch "nightly" is invalid: spec.schedule: Invalid value: "0 25 * * *": end of range (25) above maximum (23): 25'}]}

schedule-with-time-zone:
  ask: ansiblereconcilejob nightly -n ops
  story: The API server points to a timeZone field that this resource does not have.
  expect: {verdict: failing, rule: ansible.schedule-invalid, cause: AnsibleReconcileJob/ops/nightly, says: [time zone], fix: [usually UTC]}
  objects:
    - *playbook
    - <<: *nightly
      spec: {schedule: "TZ=Asia/Tokyo 0 3 * * *", playbookRef: {name: site}}
      status: {conditions: [{type: Ready, status: "False", reason: ReconcileError, message: 'CronJob.batch "nightly" is invalid: spec.schedule: Invalid value: "TZ=Asia/Tokyo 0 3 * * *": cannot use TZ or CRON_TZ in schedule, use timeZone field instead'}]}

schedule-corrected-since:
  ask: ansiblereconcilejob nightly -n ops
  story: The error is about the earlier schedule.
  expect: {verdict: progressing, rule: ansible.stale-status, cause: AnsibleReconcileJob/ops/nightly, says: [has been changed]}
  objects:
    - *playbook
    - <<: *nightly
      status: {conditions: [{type: Ready, status: "False", reason: ReconcileError, message: 'spec.schedule: Invalid value: "daily": expected exactly 5 fields, found 1: [daily]'}]}

playbook-missing-unread:
  ask: ansiblereconcilejob nightly -n ops
  story: Only the job was pasted.
  expect: {verdict: failing, rule: ansible.playbook-missing, cause: AnsiblePlaybook/ops/site, says: [site does not exist]}
  objects:
    - &no-playbook
      <<: *nightly
      status: {conditions: [{type: Ready, status: "False", reason: ReconcileError, message: 'unable to fetch matching playbook: AnsiblePlaybook.ansible-operator.lightjack.de "site" not found'}]}
  complete: false

playbook-created-since:
  ask: ansiblereconcilejob nightly -n ops
  story: The playbook exists by now.
  expect: {verdict: progressing, rule: ansible.stale-status, cause: AnsibleReconcileJob/ops/nightly, says: [site exists now]}
  objects: [*no-playbook, *playbook, *suspended]

dangling-reference-stops-all-runs:
  ask: ansiblereconcilejob nightly -n ops
  story: A group that the playbook does not use lists a deleted subgroup.
  expect:
    verdict: failing
    rule: ansible.member-missing
    cause: AnsibleGroup/ops/edge
    says: [edge does not exist, AnsibleGroup web, every run, suspended]
    also: []
  objects:
    - *playbook
    - *suspended
    - {<<: *group, spec: {groups: [{name: edge}]}}
    - <<: *nightly
      status: {conditions: [{type: Ready, status: "False", reason: ReconcileError, message: 'failed to construct inventory at group web for subgroup edge: unresolved child group reference edge'}]}

dangling-reference-unread:
  ask: ansiblereconcilejob nightly -n ops
  story: Only the job was pasted.
  expect: {verdict: failing, rule: ansible.member-missing, cause: AnsibleHost/ops/web-7, says: [web-7, does not exist, AnsibleGroup web]}
  objects:
    - <<: *nightly
      status: {conditions: [{type: Ready, status: "False", reason: ReconcileError, message: 'failed to construct inventory at group web for host web-7: unresolved host reference web-7'}]}
  complete: false

host-keys-removed:
  ask: ansiblereconcilejob nightly -n ops
  story: Someone removed the key to force a new scan.
  expect:
    verdict: failing
    rule: ansible.host-keys-entry-missing
    cause: Secret/ops/web-1-host-key
    says: [no host_keys key, suspended]
    fix: [delete secret web-1-host-key]
  objects:
    - *suspended
    - {apiVersion: v1, kind: Secret, metadata: {name: web-1-host-key, namespace: ops}}
    - <<: *nightly
      status: {conditions: [{type: Ready, status: "False", reason: ReconcileError, message: 'failed to get known hosts secret for host ops/web-1: secret ops/web-1-host-key for host ops/web-1 does not contain ''host_keys'' key'}]}

inventory-name-taken:
  ask: ansiblereconcilejob nightly -n ops
  story: Another ConfigMap has the name that the job needs.
  expect:
    verdict: failing
    rule: ansible.configmap-name-taken
    cause: ConfigMap/ops/nightly-inventory
    says: [not owned by AnsibleReconcileJob nightly]
  objects:
    - {apiVersion: v1, kind: ConfigMap, metadata: {name: nightly-inventory, namespace: ops}}
    - <<: *nightly
      status: {conditions: [{type: Ready, status: "False", reason: ReconcileError, message: 'failed to ensure inventory configmap: configmap nightly-inventory exists but is not owned by AnsibleReconcileJob'}]}

suspended-by-hand:
  ask: ansiblereconcilejob nightly -n ops
  story: The operator has no error, so it did not suspend the CronJob.
  expect: {verdict: paused, rule: ansible.cronjob-suspended, cause: CronJob/ops/nightly, says: [by hand]}
  objects: [*nightly, *playbook, *suspended]

no-cron-job-and-manager-stopped:
  ask: ansiblereconcilejob nightly -n ops
  story: The CronJob was deleted, and the manager that would make it again is scaled to zero.
  expect:
    verdict: failing
    rule: ansible.not-reconciled
    cause: Deployment/ansible-operator-system/manager
    says: [scaled to zero, nightly has no CronJob]
    fix: [--replicas=1]
  objects:
    - *nightly
    - *playbook
    - apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: manager
        namespace: ansible-operator-system
        labels: {app.kubernetes.io/name: ansible-operator, control-plane: controller-manager}
      spec: {replicas: 0}

job-alone:
  ask: ansiblereconcilejob nightly -n ops
  story: Only the job was pasted, so its runs are unread.
  expect: {verdict: unknown, unchecked: [Job objects in ops]}
  objects: [*nightly]
  complete: false

no-run-yet:
  ask: ansiblereconcilejob nightly -n ops
  story: The schedule has not come round.
  expect:
    verdict: progressing
    rule: ansible.no-run-yet
    cause: AnsibleReconcileJob/ops/nightly
    says: [has not run yet]
    fix: [--from=cronjob/nightly]
  objects:
    - *playbook
    - *cron
    - {<<: *nightly, status: {conditions: [*set-up, {type: Successful, status: Unknown, reason: NoJobsFound}]}}

leftover-inline-playbook:
  ask: ansiblereconcilejob nightly -n ops
  story: The playbook moved to Git, but the old content still runs.
  expect:
    verdict: failing
    rule: ansible.leftover-inline-playbook
    cause: ConfigMap/ops/nightly-job-config
    says: [old inline playbook]
    fix: [delete configmap nightly-job-config]
  objects:
    - *nightly
    - *playbook
    - *cron
    - {apiVersion: v1, kind: ConfigMap, metadata: {name: nightly-job-config, namespace: ops}, data: {playbook.yml: "[]", requirements.yml: ""}}

playbook-healthy:
  ask: ansibleplaybook site -n ops
  story: It has no status, and the job that uses it is well.
  expect: {verdict: healthy}
  objects: [*playbook, *nightly, *cron]

playbook-unused:
  ask: ansibleplaybook site -n ops
  story: No job names it.
  expect: {verdict: healthy, rule: ansible.playbook-unused, cause: AnsiblePlaybook/ops/site, says: [never runs]}
  objects: [*playbook]

playbook-alone:
  ask: ansibleplaybook site -n ops
  story: Its settings are fine, but its runs cannot be seen.
  expect: {verdict: unknown}
  objects: [*playbook]
  complete: false

inline-without-requirements:
  ask: ansibleplaybook site -n ops
  story: The runner skips ansible-galaxy where there are no requirements.
  expect:
    verdict: healthy
    rule: ansible.playbook-unused
    cause: AnsiblePlaybook/ops/site
    says: [are valid]
  objects: [{<<: *playbook, spec: {inline: {playbook: "- hosts: all"}}}]

git-without-requirements-path:
  ask: ansibleplaybook site -n ops
  story: The optional field is needed, and the job reports the same.
  expect:
    verdict: failing
    rule: ansible.playbook-setting-invalid
    cause: AnsiblePlaybook/ops/site
    says: [spec.git.requirementsPath is missing]
    also: []
  objects: [{<<: *playbook, spec: {git: {<<: *git, requirementsPath: ""}}}, *nightly, *cron]

ssh-repository:
  ask: ansibleplaybook site -n ops
  story: Only http(s) is cloned.
  expect:
    verdict: failing
    rule: ansible.playbook-setting-invalid
    cause: AnsiblePlaybook/ops/site
    says: ["git@git.example:ops.git", http(s) only]
  objects: [{<<: *playbook, spec: {git: {<<: *git, repo: {url: "git@git.example:ops.git"}}}}]

commit-as-ref:
  ask: ansibleplaybook site -n ops
  story: A shallow clone takes no commit.
  expect: {verdict: failing, rule: ansible.playbook-setting-invalid, cause: AnsiblePlaybook/ops/site, says: [commit hash]}
  objects: [{<<: *playbook, spec: {git: {<<: *git, repo: {<<: *repo, ref: 3f2a9c41d07be8a5c6f1d2e3a4b5c6d7e8f90a1b}}}}]

path-outside-repository:
  ask: ansibleplaybook site -n ops
  story: The path climbs out of the clone.
  expect:
    verdict: failing
    rule: ansible.playbook-setting-invalid
    cause: AnsiblePlaybook/ops/site
    says: [../site.yml, outside the repository]
  objects: [{<<: *playbook, spec: {git: {<<: *git, playbookPath: ../site.yml}}}]
