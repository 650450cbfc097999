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
  - &runner-failed [*failed-nightly, *playbook, *cron, *job, *login, {<<: *pod, status: {phase: Failed, containerStatuses: [{name: runner, state: {terminated: {exitCode: 2}}}]}}]
  - &pin {apiVersion: v1, kind: Secret, metadata: {name: web-1-host-key, namespace: ops}, stringData: {host_keys: ssh-ed25519 AAAAfake}}

unreachable:
  ask: ansiblereconcilejob nightly -n ops
  story: The machine is down.
  expect:
    verdict: failing
    rule: ansible.host-unreachable
    cause: AnsibleHost/ops/web-1
    says: [web1 (AnsibleHost web-1), port 2222 timed out]
    also: []
  objects: [*runner-failed, *host]
  logs:
    ops/nightly-2-a/runner.log: |
      fatal: [web1]: UNREACHABLE! => {"msg": "Task failed: Failed to connect to the host via ssh: ssh: connect to host web1.corp.example port 2222: Connection timed out", "unreachable": true}

ready-host-is-down:
  ask: ansiblehost web-1 -n ops
  story: The host stays Ready, and only the run shows that it is down.
  expect: {verdict: failing, rule: ansible.host-unreachable, cause: AnsibleHost/ops/web-1, says: [timed out, stays Ready]}
  objects: [*runner-failed, *host]
  logs:
    ops/nightly-2-a/runner.log: |
      fatal: [web1]: UNREACHABLE! => {"msg": "Task failed: Failed to connect to the host via ssh: ssh: connect to host web1.corp.example port 2222: Connection timed out", "unreachable": true}

ready-host-with-failed-task:
  ask: ansiblehost web-1 -n ops
  story: A failed task is the playbook's matter, not the host's.
  expect: {verdict: healthy}
  objects: [*runner-failed, *host]
  logs:
    ops/nightly-2-a/runner.log: |
      TASK [Check] ***
      fatal: [web1]: FAILED! => {"msg": "no"}

hosts-unreachable-alike:
  ask: ansiblereconcilejob nightly -n ops
  story: Two machines fail alike, and one has no AnsibleHost any more.
  expect:
    verdict: failing
    rule: ansible.host-unreachable
    cause: AnsibleHost/ops/web-1
    says: [is refused, The same goes for web2]
    also: []
  objects: [*runner-failed, *host]
  logs:
    ops/nightly-2-a/runner.log: |
      fatal: [web1]: UNREACHABLE! => {"msg": "Task failed: Failed to connect to the host via ssh: ssh: connect to host 192.0.2.1 port 22: Connection refused", "unreachable": true}
      fatal: [web2]: UNREACHABLE! => {"msg": "Task failed: Failed to connect to the host via ssh: ssh: connect to host 192.0.2.2 port 22: Connection refused", "unreachable": true}

host-name-unresolved:
  ask: ansiblereconcilejob nightly -n ops
  story: The DNS record is gone.
  expect: {verdict: failing, rule: ansible.host-unreachable, cause: AnsibleHost/ops/web-1, says: [web1.corp.example does not resolve]}
  objects: [*runner-failed, *host]
  logs:
    ops/nightly-2-a/runner.log: |
      fatal: [web1]: UNREACHABLE! => {"msg": "Task failed: Failed to connect to the host via ssh: ssh: Could not resolve hostname web1.corp.example: Name or service not known", "unreachable": true}

login-refused:
  ask: ansiblereconcilejob nightly -n ops
  story: The public key is not on the machine.
  expect: {verdict: failing, rule: ansible.login-refused, cause: AnsibleHost/ops/web-1, says: [user deploy, Secret login]}
  objects: [*runner-failed, *host]
  logs:
    ops/nightly-2-a/runner.log: |
      fatal: [web1]: UNREACHABLE! => {"msg": "Task failed: Failed to connect to the host via ssh: deploy@web1.corp.example: Permission denied (publickey,password).", "unreachable": true}

host-key-changed-off-port-22:
  ask: ansiblereconcilejob nightly -n ops
  story: OpenSSH gives only its last sentence, and a key is pinned.
  expect:
    verdict: failing
    rule: ansible.host-key-changed
    cause: Secret/ops/web-1-host-key
    says: [has changed]
    fix: [ssh-keyscan -p 2222, delete secret web-1-host-key]
    omits: [ignoreHostKey]
  objects: [*runner-failed, *host, *pin]
  logs:
    ops/nightly-2-a/runner.log: |
      fatal: [web1]: UNREACHABLE! => {"msg": "Task failed: Failed to connect to the host via ssh: Host key verification failed.", "unreachable": true}

host-key-pinned-anew:
  ask: ansiblereconcilejob nightly -n ops
  story: The Secret was deleted and scanned again after the run.
  expect:
    verdict: progressing
    rule: ansible.stale-status
    cause: AnsibleHost/ops/web-1
    says: [pinned anew]
    fix: [--from=cronjob/nightly]
    omits: [delete secret]
  objects: [*runner-failed, *host, {<<: *pin, metadata: {name: web-1-host-key, namespace: ops, creationTimestamp: "2026-01-01T11:00:00Z"}}]
  logs:
    ops/nightly-2-a/runner.log: |
      fatal: [web1]: UNREACHABLE! => {"msg": "Task failed: Failed to connect to the host via ssh: Host key verification failed.", "unreachable": true}

host-key-secret-emptied:
  ask: ansiblereconcilejob nightly -n ops
  story: Emptying the Secret does not pin anew.
  expect:
    verdict: failing
    rule: ansible.host-key-unknown
    cause: Secret/ops/web-1-host-key
    says: [is empty]
    fix: [delete secret web-1-host-key]
  objects: [*runner-failed, *host, {<<: *pin, stringData: {host_keys: ""}}]
  logs:
    ops/nightly-2-a/runner.log: |
      fatal: [web1]: UNREACHABLE! => {"msg": "Task failed: Failed to connect to the host via ssh: Host key verification failed.", "unreachable": true}

ignore-host-key:
  ask: ansiblereconcilejob nightly -n ops
  story: ignoreHostKey skips the scan but not the check.
  expect:
    verdict: failing
    rule: ansible.host-key-unknown
    cause: AnsibleHost/ops/web-1
    says: [ignoreHostKey only skips]
    fix: ['"ignoreHostKey":false']
  objects: [*runner-failed, {<<: *host, spec: {<<: *host-spec, ssh: {<<: *ssh, ignoreHostKey: true}}}]
  logs:
    ops/nightly-2-a/runner.log: |
      fatal: [web1]: UNREACHABLE! => {"msg": "Task failed: Failed to connect to the host via ssh: Host key verification failed.", "unreachable": true}

not-a-sudoer:
  ask: ansiblereconcilejob nightly -n ops
  story: The refusal is in module_stderr.
  expect:
    verdict: failing
    rule: ansible.become-failed
    cause: AnsibleHost/ops/web-1
    says: [user deploy is not allowed to use sudo]
    fix: [NOPASSWD]
  objects: [*runner-failed, *host]
  logs:
    ops/nightly-2-a/runner.log: |
      TASK [Install] ***
      fatal: [web1]: FAILED! => {"msg": "MODULE FAILURE\nSee stdout/stderr for the exact error", "module_stderr": "deploy is not in the sudoers file.\n", "rc": 1}

sudo-refuses-on-stdout:
  ask: ansiblereconcilejob nightly -n ops
  story: Over a terminal sudo's refusal arrives on stdout, behind two fields that say nothing.
  expect: {verdict: failing, rule: ansible.become-failed, cause: AnsibleHost/ops/web-1, says: [not allowed to use sudo]}
  objects: [*runner-failed, *host]
  logs:
    ops/nightly-2-a/runner.log: |
      TASK [Install] ***
      fatal: [web1]: FAILED! => {"module_stderr": "Shared connection to web1.corp.example closed.\r\n", "module_stdout": "deploy is not in the sudoers file.\r\n", "msg": "Module result deserialization failed: No start of json char found", "rc": 1}

warning-before-the-error:
  ask: ansiblereconcilejob nightly -n ops
  story: The command warns before it fails.
  expect: {verdict: failing, rule: ansible.task-failed, cause: AnsiblePlaybook/ops/site, says: ["web-1): E: Unable to locate"]}
  objects: [*runner-failed, *host]
  logs:
    ops/nightly-2-a/runner.log: |
      TASK [Install] ***
      fatal: [web1]: FAILED! => {"msg": "non-zero return code", "rc": 100, "stderr": "WARNING: apt does not have a stable CLI interface.\nE: Unable to locate package ngnix"}

undefined-variable:
  ask: ansiblereconcilejob nightly -n ops
  story: One host lacks a variable.
  expect:
    verdict: failing
    rule: ansible.undefined-variable
    cause: AnsiblePlaybook/ops/site
    says: [Render config, web1, variable listen_port is undefined]
    never: [fake-Marten-77]
  objects: [*runner-failed, *host]
  logs:
    ops/nightly-2-a/runner.log: |
      TASK [Render config] ***
      fatal: [web1]: FAILED! => {"msg": "Task failed: Error while resolving value for 'msg': 'listen_port' is undefined"}

undefined-attribute:
  ask: ansiblereconcilejob nightly -n ops
  story: A mapping lacks a key.
  expect: {verdict: failing, rule: ansible.undefined-variable, cause: AnsiblePlaybook/ops/site, says: [attribute port is undefined]}
  objects: [*runner-failed, *host]
  logs:
    ops/nightly-2-a/runner.log: |
      TASK [Render config] ***
      fatal: [web1]: FAILED! => {"msg": "The task includes an option with an undefined variable. 'dict object' has no attribute 'port'"}

task-uses-ssh-itself:
  ask: ansiblereconcilejob nightly -n ops
  story: The refused login is the task's own, not Ansible's.
  expect: {verdict: failing, rule: ansible.task-failed, cause: AnsiblePlaybook/ops/site, says: [Clone app, Permission denied]}
  objects: [*runner-failed, *host]
  logs:
    ops/nightly-2-a/runner.log: |
      TASK [Clone app] ***
      fatal: [web1]: FAILED! => {"msg": "non-zero return code", "rc": 128, "stderr": "git@git.example: Permission denied (publickey)."}

template-not-copied:
  ask: ansiblereconcilejob nightly -n ops
  story: The template is in the repository, of which only two files are kept.
  expect:
    verdict: failing
    rule: ansible.task-failed
    cause: AnsiblePlaybook/ops/site
    says: ["Could not find or access 'app.j2'"]
    fix: [Only the playbook and its requirements]
  objects: [*runner-failed, *host]
  logs:
    ops/nightly-2-a/runner.log: |
      TASK [Write config] ***
      fatal: [web1]: FAILED! => {"msg": "Could not find or access 'app.j2'\nSearched in:\n\t/playbook/templates/app.j2"}

something-on-the-machine-not-found:
  ask: ansiblereconcilejob nightly -n ops
  story: What is missing is a unit on the machine, not a file of the repository.
  expect: {verdict: failing, rule: ansible.task-failed, cause: AnsiblePlaybook/ops/site, says: [api.service could not be found], omits: [reach the runner]}
  objects: [*runner-failed, *host]
  logs:
    ops/nightly-2-a/runner.log: |
      TASK [Check api] ***
      fatal: [web1]: FAILED! => {"msg": "non-zero return code", "rc": 4, "stderr": "Unit api.service could not be found."}

no-log:
  ask: ansiblereconcilejob nightly -n ops
  story: The result is censored.
  expect: {verdict: failing, rule: ansible.task-failed, cause: AnsiblePlaybook/ops/site, says: [Rotate, no_log hides]}
  objects: [*runner-failed, *host]
  logs:
    ops/nightly-2-a/runner.log: |
      TASK [Rotate] ***
      fatal: [web1]: FAILED! => {"censored": "the output has been hidden due to the fact that 'no_log: true' was specified for this result"}

only-totals-left:
  ask: ansiblereconcilejob nightly -n ops
  story: The failure is before the start of the log.
  expect: {verdict: failing, rule: ansible.task-failed, cause: AnsiblePlaybook/ops/site, says: [web1, too far back]}
  objects: [*runner-failed, *host]
  logs:
    ops/nightly-2-a/runner.log: |
      PLAY RECAP ***
      web1   : ok=9 changed=0 unreachable=0 failed=1 skipped=0 rescued=0 ignored=0

role-not-copied:
  ask: ansiblereconcilejob nightly -n ops
  story: Ansible stops before any host. The lines that it quotes stay out of the answer.
  expect:
    verdict: failing
    rule: ansible.playbook-invalid
    cause: AnsiblePlaybook/ops/site
    says: [line 3, "the role 'common' was not found"]
    fix: [List the role]
    never: [fake-Stoat-5]
  objects: [*runner-failed, *host]
  logs:
    ops/nightly-2-a/runner.log: |
      [ERROR]: the role 'common' was not found in /playbook/roles:/deps/roles
      Origin: /playbook/playbook.yml:3:11

      2   vars: {word: fake-Stoat-5}
      3   roles: [common]

log-unread:
  ask: ansiblereconcilejob nightly -n ops
  story: The exit code is all that is known.
  expect: {verdict: failing, rule: ansible.run-failed, cause: Pod/ops/nightly-2-a, says: [exit code 2, a task failed]}
  objects: [*runner-failed, *host]

runs-deleted:
  ask: ansiblereconcilejob nightly -n ops
  story: The condition is all that is left.
  expect: {verdict: failing, rule: ansible.run-failed, cause: AnsibleReconcileJob/ops/nightly, says: [no log]}
  objects: [*failed-nightly, *playbook, *cron]
