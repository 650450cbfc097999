.parts:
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
  - &init-failed [*failed-nightly, *cron, *job, {<<: *pod, status: {phase: Failed, initContainerStatuses: [{name: init, state: {terminated: {exitCode: 1}}}]}}]

clone-dns:
  ask: ansiblereconcilejob nightly -n ops
  story: The Git server does not resolve.
  expect:
    verdict: failing
    rule: network.dns
    cause: AnsiblePlaybook/ops/site
    says: [git.example, DNS]
    fix: [--from=cronjob/nightly]
    also: []
  objects: [*init-failed, *playbook]
  logs:
    ops/nightly-2-a/init.log: |
      fatal: unable to access 'https://git.example/ops.git/': Could not resolve host: git.example

clone-private:
  ask: ansiblereconcilejob nightly -n ops
  story: The runner has no credentials to give.
  expect: {verdict: failing, rule: source.login, cause: AnsiblePlaybook/ops/site, says: [git.example], fix: [without credentials]}
  objects: [*init-failed, *playbook]
  logs:
    ops/nightly-2-a/init.log: |
      fatal: could not read Username for 'https://git.example': terminal prompts disabled

clone-unknown-error:
  ask: ansiblereconcilejob nightly -n ops
  story: Git fails in a way that no shared rule knows.
  expect:
    verdict: failing
    rule: ansible.clone-failed
    cause: AnsiblePlaybook/ops/site
    says: ["https://git.example/ops.git", dumb http transport]
  objects: [*init-failed, *playbook]
  logs:
    ops/nightly-2-a/init.log: |
      fatal: dumb http transport does not support shallow capabilities

ref-missing:
  ask: ansibleplaybook site -n ops
  story: Asked of the playbook, whose branch is called master. The URL holds a login.
  expect:
    verdict: failing
    rule: ansible.git-ref-missing
    cause: AnsiblePlaybook/ops/site
    says: [main, does not exist]
    never: [fake-Ibis-19]
    also: []
  objects: [*init-failed, *playbook]
  logs:
    ops/nightly-2-a/init.log: |
      + git clone --depth 1 --branch=main -- https://ci:fake-Ibis-19@git.example/ops.git /tmp/repo
      warning: Could not find remote branch main to clone.
      fatal: Remote branch main not found in upstream origin

ref-corrected-since:
  ask: ansiblereconcilejob nightly -n ops
  story: The run used a short commit hash, which the playbook no longer names.
  expect:
    verdict: failing
    rule: ansible.git-ref-missing
    cause: AnsiblePlaybook/ops/site
    says: [3f2a9c4, commit hash, since changed to main]
  objects: [*init-failed, *playbook]
  logs:
    ops/nightly-2-a/init.log: |
      fatal: Remote branch 3f2a9c4 not found in upstream origin

requirements-directory-missing:
  ask: ansiblereconcilejob nightly -n ops
  story: The playbook was copied, and the requirements were not there.
  expect:
    verdict: failing
    rule: ansible.git-path-missing
    cause: AnsiblePlaybook/ops/site
    says: ["deps/galaxy.yml, the requirementsPath", does not exist]
  objects: [*init-failed, *playbook]
  logs:
    ops/nightly-2-a/init.log: |
      + copy_from_repo site.yml /playbook/playbook.yml
      + copy_from_repo deps/galaxy.yml /playbook/requirements.yml
      + echo 'Path does not exist: deps/galaxy.yml'
      Path does not exist: deps/galaxy.yml

playbook-file-missing:
  ask: ansiblereconcilejob nightly -n ops
  story: The file has another name.
  expect: {verdict: failing, rule: ansible.git-path-missing, cause: AnsiblePlaybook/ops/site, says: ["site.yml, the playbookPath"]}
  objects: [*init-failed, *playbook]
  logs:
    ops/nightly-2-a/init.log: |
      cp: cannot stat '/tmp/repo/site.yml': No such file or directory

symlink-out-of-repository:
  ask: ansiblereconcilejob nightly -n ops
  story: Only the run can know where a link leads.
  expect:
    verdict: failing
    rule: ansible.playbook-setting-invalid
    cause: AnsiblePlaybook/ops/site
    says: [playbookPath site.yml, outside the repository]
  objects: [*init-failed, *playbook]
  logs:
    ops/nightly-2-a/init.log: |
      Refusing path outside repo: site.yml

ref-refused:
  ask: ansiblereconcilejob nightly -n ops
  story: The log and the spec show one fault.
  expect: {verdict: failing, rule: ansible.playbook-setting-invalid, cause: AnsiblePlaybook/ops/site, says: [release+1, refuses], also: []}
  objects: [*init-failed, {<<: *playbook, spec: {git: {<<: *git, repo: {<<: *repo, ref: release+1}}}}]
  logs:
    ops/nightly-2-a/init.log: |
      Refusing suspicious git ref: release+1

invalid-runtime-config:
  ask: ansiblereconcilejob nightly -n ops
  story: The playbook cannot be read, so the trace tells which setting is empty.
  expect: {verdict: failing, rule: ansible.playbook-setting-invalid, cause: AnsiblePlaybook/ops/site, says: [requirementsPath is missing]}
  objects: [*init-failed]
  logs:
    ops/nightly-2-a/init.log: |
      + '[' -n https://git.example/ops.git ']'
      + '[' -n main ']'
      + '[' -n site.yml ']'
      + '[' -n '' ']'
      Invalid runtime config!
  complete: false

no-inline-requirements:
  ask: ansiblereconcilejob nightly -n ops
  story: An older runner image needs requirements, which only its log shows.
  expect:
    verdict: failing
    rule: ansible.playbook-setting-invalid
    cause: AnsiblePlaybook/ops/site
    says: [spec.inline.requirements]
    also: []
  objects: [*init-failed, {<<: *playbook, spec: {inline: {playbook: "- hosts: all"}}}]
  logs:
    ops/nightly-2-a/init.log: |
      [ERROR]: No requirements found in file '/playbook/requirements.yml'

empty-requirements-file:
  ask: ansiblereconcilejob nightly -n ops
  story: The file in the repository is empty.
  expect: {verdict: failing, rule: ansible.requirements-failed, cause: AnsiblePlaybook/ops/site, says: [deps/galaxy.yml, is empty]}
  objects: [*init-failed, *playbook]
  logs:
    ops/nightly-2-a/init.log: |
      ERROR! No requirements found in file '/playbook/requirements.yml'

collection-unknown:
  ask: ansiblereconcilejob nightly -n ops
  story: Galaxy has no such collection.
  expect: {verdict: failing, rule: ansible.requirements-failed, cause: AnsiblePlaybook/ops/site, says: [satisfies community.genral.]}
  objects: [*init-failed, *playbook]
  logs:
    ops/nightly-2-a/init.log: |
      [ERROR]: Failed to resolve the requested dependencies map. Could not satisfy the following requirements:
      * community.genral:* (direct request)
      Hint: Pre-releases hosted on Galaxy or Automation Hub are not installed by default unless a specific version is requested.

role-unknown:
  ask: ansiblereconcilejob nightly -n ops
  story: Only the warning names the role.
  expect: {verdict: failing, rule: ansible.requirements-failed, cause: AnsiblePlaybook/ops/site, says: [corp.base was NOT installed]}
  objects: [*init-failed, *playbook]
  logs:
    ops/nightly-2-a/init.log: |
      [WARNING]: - corp.base was NOT installed successfully: - sorry, corp.base was not found on https://galaxy.ansible.com/api/.
      ERROR! - you can use --ignore-errors to skip failed roles and finish processing the list.

init-unknown-error:
  ask: ansiblereconcilejob nightly -n ops
  story: No rule knows the line.
  expect: {verdict: failing, rule: ansible.run-failed, cause: Pod/ops/nightly-2-a, says: [container init, No space left on device]}
  objects: [*init-failed, *playbook]
  logs:
    ops/nightly-2-a/init.log: |
      + cp /config/playbook.yml /playbook/playbook.yml
      cp: error writing '/playbook/playbook.yml': No space left on device
