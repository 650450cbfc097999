Hosts:
  ansible.key-secret-missing:
    means: The Secret that should hold the host's SSH private key does not exist
    check: Look for the Secret that `spec.ssh.sshKeySecretRef.name` names
    fix: Create the Secret, with the private key under `ssh_key`.
  ansible.key-entry-missing:
    means: That Secret has no key called `ssh_key`, or its value is empty
    check: Read the key names and sizes in `kubectl describe secret NAME`
    fix: Store the private key under `ssh_key`.
  ansible.key-malformed:
    means: The value of `ssh_key` is damaged, or is a public key
    check: Run `ssh-keygen -y -f FILE` on the file that was stored
    fix: Store the whole private key, in OpenSSH or PEM format.
  ansible.key-encrypted:
    means: The private key has a passphrase, which the operator cannot supply
    check: See whether `ssh-keygen -y -f FILE` asks for one
    fix: Store a copy of the key that has no passphrase.
  ansible.host-key-scan-failed:
    means: The operator cannot connect to the machine to record its SSH host key
    check: Read the host's `Ready` condition, and try `ssh-keyscan` from a Pod
    fix: Correct `spec.connection`, or open the way from the cluster to the machine.
  ansible.configmap-name-taken:
    means: A host or job needs a ConfigMap of its own, and another one already has that name
    check: Read `metadata.ownerReferences` of the ConfigMap
    fix: Delete the ConfigMap if it is a leftover, or give the host or job another name.

Groups:
  ansible.member-missing:
    means: A group lists a host or subgroup that does not exist, or lists one by its `ansibleName`. The operator then suspends every job in the namespace
    check: Compare the group's `spec.hosts` and `spec.groups` with `kubectl get ansiblehosts,ansiblegroups`
    fix: Create the member, or correct or remove its entry.
  ansible.member-unready:
    means: A member of the group is not Ready. Where the member can be read, its own cause is given instead
    check: Read the group's `Healthy` condition
    fix: Mend the member.
  ansible.group-cycle:
    means: Groups contain each other in a loop. They may all be Ready, while runs succeed without reaching any host
    check: Follow `spec.groups` from one group to the next
    fix: Remove one of the references.

Playbooks and jobs:
  ansible.playbook-setting-invalid:
    means: "Every run refuses a setting: there is no `git.requirementsPath`, the URL is not http(s), the ref is a commit or has odd characters, or a path leads outside the repository"
    check: Read the playbook's `spec`
    fix: Correct the setting.
  ansible.playbook-unused:
    means: No job uses the playbook, so it never runs. The verdict is `healthy`
    check: Read `spec.playbookRef.name` of each AnsibleReconcileJob
    fix: Name it in a job, if it should run.
  ansible.playbook-missing:
    means: The playbook that a job names does not exist
    check: Compare `spec.playbookRef.name` with `kubectl get ansibleplaybooks`
    fix: Create the playbook, or correct spec.playbookRef.name.
  ansible.leftover-inline-playbook:
    means: The playbook has moved to Git, but its old inline content still runs
    check: Look for `playbook.yml` in the ConfigMap `JOB-job-config`
    fix: Delete that ConfigMap. The operator writes a new one.
  ansible.schedule-invalid:
    means: The API server rejects the job's schedule
    check: Read the job's `Ready` condition
    fix: Write `spec.schedule` as five cron fields, with no time zone.
  ansible.host-keys-entry-missing:
    means: The Secret that pins a host's key has no `host_keys`. The operator then suspends every job in the namespace
    check: Read the key names in `kubectl describe secret NAME`
    fix: Delete the Secret, so that the operator scans the machine again.
  ansible.cronjob-suspended:
    means: Someone other than the operator suspended the job's CronJob. The verdict is `paused`
    check: Read `spec.suspend` of the CronJob that has the job's name
    fix: Resume the CronJob.

Runs:
  ansible.no-run-yet:
    means: The job is set up, and its schedule has not come round. The verdict is `progressing`
    check: Read `kubectl get cronjob JOB`
    fix: Wait, or start a run by hand.
  ansible.run-in-progress:
    means: A run is under way
    check: Follow `kubectl logs -f job/RUN --all-containers`
    fix: Wait for it to end.
  ansible.run-stuck:
    means: A run's Pod has been Pending for ten minutes, and blocks later runs. Where a host or the Pod shows why, that cause is given instead
    check: Read the Events in `kubectl describe pod POD`
    fix: Supply what the Pod waits for, or delete the run.
  ansible.run-recovered:
    means: The job reports `Successful=False`, but the run's second attempt succeeded. The verdict is `healthy`
    check: Read the run's completions in `kubectl get jobs`
    fix: Nothing needs to be done.
  ansible.run-failed:
    means: A run failed, and its log is gone or holds an error that no rule knows
    check: Read `kubectl logs POD --all-containers`
    fix: Mend what the log reports, and start a run by hand.

Fetching the playbook, in the container `init`:
  ansible.clone-failed:
    means: Git cannot clone the repository, for a reason other than the shared ones such as DNS, TLS or a login
    check: Read `kubectl logs POD -c init`
    fix: Correct the URL, or open the way from the cluster to the server.
  ansible.git-ref-missing:
    means: The repository has no such branch or tag
    check: Run `git ls-remote --heads --tags URL`
    fix: Set `spec.git.repo.ref` to a branch or tag that exists.
  ansible.git-path-missing:
    means: The playbook or the requirements file is not in the repository
    check: Look for the path in a clone of that ref
    fix: Correct the path, or push the file.
  ansible.requirements-failed:
    means: "`ansible-galaxy` cannot install the roles and collections that the playbook requires"
    check: Run `ansible-galaxy install -r FILE`
    fix: Correct the name, version or source of that role or collection.

Running the playbook, in the container `runner`:
  ansible.host-unreachable:
    means: The run cannot open an SSH connection to a machine
    check: Try `ssh-keyscan` from a Pod
    fix: Correct `spec.connection`, or open the way from the cluster to the machine.
  ansible.host-key-changed:
    means: A machine shows another host key than the one that the operator pinned
    check: Compare the fingerprint from `ssh-keyscan` with that on the machine's console
    fix: Make sure that it is your machine, then delete its host-key Secret so that the operator scans it again.
  ansible.host-key-unknown:
    means: No host key is pinned for a machine, so the run does not trust it
    check: Look for `host_keys` in the Secret that `spec.ssh.sshHostKeySecretRef.name` names
    fix: Delete that Secret, and turn `ignoreHostKey` off.
  ansible.login-refused:
    means: A machine rejects the user or the key
    check: Log in yourself as that user, with that key
    fix: Add the public key to the user's `authorized_keys`, or correct the user.
  ansible.become-failed:
    means: A task needs root, and sudo asks for a password or refuses
    check: Run `sudo -n true` on the machine as that user
    fix: Give the user passwordless sudo, or turn `spec.privilege.become` off.
  ansible.undefined-variable:
    means: A task uses a variable that is not defined for a host
    check: Look for it in the host's `hostVars` and its groups' `groupVars`
    fix: Define the variable.
  ansible.task-failed:
    means: A task failed for another reason. The answer gives the task, the host and the error
    check: Read `kubectl logs POD -c runner`
    fix: Put that right on the machine, or change the task.
  ansible.playbook-invalid:
    means: "Ansible cannot load the playbook: it has a syntax error, or names a role, module or file that is not there"
    check: Run `ansible-playbook --syntax-check`
    fix: Correct the playbook, or add what it needs to the requirements.
  ansible.no-hosts-matched:
    means: The run succeeded but did nothing, because its plays match no host
    check: Compare each play's `hosts` with the `spec.ansibleName` of the hosts and groups
    fix: Target an `ansibleName`.

Any kind:
  ansible.stale-status:
    means: The fault has been mended since it was reported. The verdict is `progressing`
    check: Compare the condition's message with the object that it names
    fix: Wait, or change an annotation so that the operator looks again.
  ansible.not-reconciled:
    means: The operator has not reported on the object, or has made no CronJob for a job. If its manager is down, that is blamed
    check: Read `kubectl -n ansible-operator-system get deployments,pods`
    fix: Start the manager, or mend what keeps it down.
  ansible.unrecognised:
    means: The object is not Ready, for a reason that no rule knows
    check: Read its conditions, and the manager's log
    fix: Mend what the message reports.
