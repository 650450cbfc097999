# Contexts:
#   private-key, mount                    a host's condition about its key, and a Pod's failure to mount that
#   AnsibleHost, AnsibleReconcileJob      the Ready condition of that kind
#   init                                  the init container's log
#   load, task                            ansible-playbook's error before any host, and a task's on one
#   become, login, connection             sudo, OpenSSH, and the network below OpenSSH or the operator's scan

- rule: ansible.key-secret-missing
  context: [private-key, mount]
  pattern: 'PrivateKeySecretMissing|(?i:secret) \S{1,255} not found'
  problem: "{it.brief} does not exist"
  examples:
  - PrivateKeySecretMissing The private key secret does not exist
  - 'MountVolume.SetUp failed for volume "web-1-key-mount" : secret "login" not found'

- rule: ansible.key-entry-missing
  context: [private-key, mount]
  pattern: missing 'ssh_key'|non-existent secret key
  problem: "{it.brief} has no ssh_key key, or it is empty"
  examples:
  - private key secret is missing 'ssh_key' data or it is empty
  - 'MountVolume.SetUp failed for volume "web-1-key-mount" : references non-existent secret key: ssh_key'

- rule: ansible.key-encrypted
  context: [private-key]
  pattern: passphrase|ENCRYPTED PRIVATE KEY
  problem: The SSH key in {it.brief} is protected by a passphrase
  examples:
  - "failed to parse private key: ssh: this private key is passphrase protected"

- rule: ansible.key-malformed
  context: [private-key]
  pattern: "parse private key|ssh: no key found"
  problem: "ssh_key in {it.brief} is not a valid private key: it is malformed (cut short, base64-encoded twice or another format)"
  examples:
  - "failed to parse private key: ssh: no key found"

- rule: ansible.configmap-name-taken
  context: [AnsibleHost, AnsibleReconcileJob]
  pattern: '(?i)configmap (?P<name>\S{1,253}) (?:exists but )?is not owned'
  then: conditions:name_taken
  problem: ConfigMap {name} already exists and is not owned by {it.ref.brief}, which needs that name for its own
  advice: See whose it is. If it is in use, recreate {it.ref.brief} under another name.
  examples:
  - "Failed to ensure vars configmap exists: ConfigMap web-1-vars is not owned by AnsibleHost web-1"
  - "failed to ensure inventory configmap: configmap nightly-inventory exists but is not owned by AnsibleReconcileJob"

- rule: ansible.host-key-scan-failed
  context: [AnsibleHost]
  pattern: scan host keys|connect to |capture host key
  then: host:failed_scan
  problem: the operator cannot reach the machine to scan its SSH host key, as {obstacle}
  examples:
  - "failed to scan host keys: failed to connect to 192.0.2.7:22: connection refused"

- rule: ansible.member-missing
  context: [AnsibleReconcileJob]
  pattern: 'at group (?P<group>\S{1,253}) for (?P<sort>host|subgroup) (?P<member>\S{1,253}): unresolved'
  then: setup_errors:dangling_member
  problem: AnsibleGroup {group} lists {wanted.brief}, which does not exist
  advice: Create {wanted.brief}, or remove it from the members of AnsibleGroup {group}.
  examples:
  - "failed to construct inventory at group web for host web-7: unresolved host reference web-7"

- rule: ansible.host-keys-entry-missing
  context: [AnsibleReconcileJob]
  pattern: secret [\w-]{1,63}/(?P<secret>\S{1,253}) for host [\w-]{1,63}/(?P<host>\S{1,253}) does not contain 'host_keys'
  then: setup_errors:no_host_keys
  problem: Secret {secret}, which pins the host key of AnsibleHost {host}, has no host_keys key. That stops every run in the namespace
  advice: >-
    Delete the Secret, unless it holds something else that you need: only that starts a new scan, which trusts whichever
    key the machine shows.
  examples:
  - secret ops/web-1-host-key for host ops/web-1 does not contain 'host_keys' key

- rule: ansible.playbook-missing
  context: [AnsibleReconcileJob]
  pattern: '(?i)ansibleplaybook\S{0,64} "\S{0,253}" not found'
  then: setup_errors:no_playbook
  problem: "{playbook.brief} does not exist, so there is nothing to run"
  examples:
  - 'unable to fetch matching playbook: AnsiblePlaybook.ansible-operator.lightjack.de "site" not found'

- rule: ansible.schedule-invalid
  context: [AnsibleReconcileJob]
  pattern: 'spec\.schedule: (?:Invalid value: "(?P<value>.{0,300}?)": (?P<why>.{1,300})|Required value)'
  then: setup_errors:bad_schedule
  problem: 'its schedule "{schedule}" is invalid: {why}'
  examples:
  - 'CronJob.batch "nightly" is invalid: spec.schedule: Invalid value: "0 25 * * *": end of range (25) above maximum (23): 25'

- rule: ansible.git-ref-missing
  context: [init]
  pattern: 'fatal: Remote branch (?P<name>\S{1,255}) not found.{0,80}'
  then: runs.init_log:missing_ref
  problem: Git ref {name} does not exist as a branch or tag in {url}{hint}
  examples:
  - "fatal: Remote branch main not found in upstream origin"

- rule: ansible.git-path-missing
  context: [init]
  pattern: >-
    cp: (?:cannot stat|(?P<directory>-r not specified; omitting directory)) '/tmp/repo/(?P<path>.{1,1000})'.{0,80}|Path
    does not exist: (?P<path2>.{1,1000})
  then: runs.init_log:missing_path
  problem: "{path}, the {field}, {fault} in the repository {url}"
  examples:
  - "cp: cannot stat '/tmp/repo/site.yml': No such file or directory"
  - "Path does not exist: deps/galaxy.yml"

- rule: ansible.playbook-setting-invalid
  context: [init]
  pattern: 'Refusing (?:(?P<url>non-http\(s\) repo URL)|(?P<ref>suspicious git ref)|path outside repo): (?P<value>.{0,1000})'
  then: runs.init_log:refused_value
  examples:
  - "Refusing suspicious git ref: release+1"

- rule: ansible.playbook-setting-invalid
  context: [init]
  pattern: Invalid runtime config!
  then: runs.init_log:empty_setting
  examples:
  - Invalid runtime config!

- rule: ansible.requirements-failed
  context: [init]
  pattern: No requirements found in file.{0,200}
  then: runs.init_log:empty_requirements
  problem: its requirements file {path} is empty, which ansible-galaxy does not accept
  advice: "Commit at least `collections: []` to that file."
  examples:
  - "[ERROR]: No requirements found in file '/playbook/requirements.yml'"

# A role that fails is named in a warning, and the error after it only says that something did.
- rule: ansible.requirements-failed
  context: [init]
  pattern: '(?m)^\[WARNING\]: - (?P<error>.{1,300} was NOT installed.{0,1000})'
  then: runs.init_log:failed_galaxy
  problem: "ansible-galaxy cannot install its requirements: {why}"
  examples:
  - "[WARNING]: - corp.base was NOT installed successfully: - sorry, corp.base was not found on https://galaxy.ansible.com/api/."

- rule: ansible.requirements-failed
  context: [init]
  pattern: '(?m)^(?:\[ERROR\]:|ERROR!) (?P<error>.{1,1000}(?:\n(?!Hint: )[^\n\[].{0,500}){0,3})'
  then: runs.init_log:failed_galaxy
  problem: "ansible-galaxy cannot install its requirements: {why}"
  examples:
  - "[ERROR]: Failed to resolve the requested dependencies map. Could not satisfy the following requirements:"

- rule: ansible.clone-failed
  context: [init]
  pattern: '(?m)^(?:remote: .{1,500}\n)?fatal: .{1,2000}'
  then: runs.init_log:failed_clone
  problem: "the init container cannot clone {url}: {why}"
  advice: Check spec.git.repo.url, and that Pods can reach {server}.
  key: "{server}"
  examples:
  - "fatal: dumb http transport does not support shallow capabilities"

- rule: ansible.undefined-variable
  context: [task]
  pattern: "'(?P<name>[^'\\n]{1,200})' is undefined"
  problem: the variable {name} is undefined
  advice: &define Define {name} in the host's spec.hostVars, a group's spec.groupVars or {it.brief}.
  examples:
  - "Error while resolving value for 'msg': 'listen_port' is undefined"

- rule: ansible.undefined-variable
  context: [task]
  pattern: (?:object'|object of type '\w{1,40}') has no attribute '(?P<name>[^'\n]{1,200})'
  problem: the attribute {name} is undefined
  advice: *define
  examples:
  - "The task includes an option with an undefined variable. 'dict object' has no attribute 'port'"

- rule: ansible.task-failed
  context: [task]
  pattern: "no_log: true"
  problem: no_log hides the reason
  advice: Run the task by hand to see its error. Turning no_log off would put its secrets in the log.
  examples:
  - "the output has been hidden due to the fact that 'no_log: true' was specified for this result"

- rule: ansible.task-failed
  context: [task, load]
  pattern: (?P<error>the role '.{1,200}?' was not found)
  problem: "{error}"
  advice: Only the playbook and its requirements reach the runner, not the rest of the repository. List the role in the requirements.
  examples:
  - the role 'common' was not found in /playbook/roles:/deps/roles

- rule: ansible.task-failed
  context: [task, load]
  pattern: >-
    (?P<error>Could not find or access '[^'\n]{1,200}'|the (?:playbook:|template file) \S{1,200} could not be found)
  problem: "{error}"
  advice: Only the playbook and its requirements reach the runner, not the rest of the repository. Inline the file, or move it into a role.
  examples:
  - "Could not find or access 'app.j2'\nSearched in:\n\t/playbook/templates/app.j2"

- rule: ansible.task-failed
  context: [task, load]
  pattern: >-
    (?P<error>couldn't resolve module\S{0,10}(?: '[^'\n]{1,200}')?)
  problem: "{error}"
  advice: Add the module's collection to the requirements, or correct its name.
  examples:
  - couldn't resolve module/action 'community.general.ufw'. This often indicates a misspelling

- rule: ansible.become-failed
  context: [become]
  pattern: Missing (?:sudo|su|become) password|a password is required
  problem: sudo asks {it.user} for a password
  examples:
  - Missing sudo password

- rule: ansible.become-failed
  context: [become]
  pattern: Incorrect (?:sudo|su|become) password
  problem: sudo rejects the password given for {it.user}
  examples:
  - Incorrect sudo password

- rule: ansible.become-failed
  context: [become]
  pattern: not in the sudoers|not allowed to (?:execute|run sudo)|may not run sudo
  problem: "{it.user} is not allowed to use sudo"
  examples:
  - deploy is not in the sudoers file.

- rule: ansible.become-failed
  context: [become]
  pattern: waiting for privilege escalation prompt
  problem: sudo does not answer {it.user} in time
  examples:
  - "Timeout (12s) waiting for privilege escalation prompt:"

- rule: ansible.become-failed
  context: [become]
  pattern: "sudo: (?:command )?not found"
  problem: sudo is not installed
  examples:
  - "/bin/sh: 1: sudo: not found"

- rule: ansible.host-key-changed
  context: [login]
  pattern: Host key verification failed|HOST IDENTIFICATION HAS CHANGED
  then: runs.access:untrusted
  problem: >-
    its host key has changed, and no longer matches the one pinned in {pin}. Either the machine was reinstalled, or
    something else answers at its address
  examples:
  - "Failed to connect to the host via ssh: Host key verification failed."

- rule: ansible.login-refused
  context: [login]
  pattern: 'Permission denied \(|Too many authentication failures|Load key '
  problem: permission denied for {it.user} with {it.key}
  advice: Add the public half of {it.key} to authorized_keys of {it.user}, or correct spec.connection.user.
  examples:
  - "deploy@web1.corp.example: Permission denied (publickey,password)."

- rule: ansible.host-unreachable
  context: [connection]
  pattern: '(?i)no such host|lookup \S{1,255}(?: on \S{1,64})?: |could not resolve hostname'
  problem: the name {it.address} does not resolve (DNS), so port {it.port} was never tried
  advice: Correct spec.connection.host, or add a DNS record for {it.address} that Pods can resolve.
  examples:
  - "dial tcp: lookup web1.corp.example: i/o timeout"
  - "ssh: Could not resolve hostname web1.corp.example: Name or service not known"

- rule: ansible.host-unreachable
  context: [connection]
  pattern: (?i)connection refused
  problem: the connection to {it.address} port {it.port} is refused
  advice: Check that sshd runs on {it.address} and listens on port {it.port}, or correct spec.connection.port.
  examples:
  - "ssh: connect to host 192.0.2.1 port 22: Connection refused"

- rule: ansible.host-unreachable
  context: [connection]
  pattern: (?i)no route to host|network is unreachable|host is down
  problem: there is no route to {it.address} port {it.port}
  advice: Check that {it.address} is the right address, that the machine is up, and that the cluster has a route to it.
  examples:
  - "ssh: connect to host 192.0.2.1 port 22: No route to host"

- rule: ansible.host-unreachable
  context: [connection]
  pattern: (?i)timed out|timeout|deadline exceeded
  problem: the connection to {it.address} port {it.port} timed out
  advice: Check that {it.address} is up, and that no firewall or NetworkPolicy drops traffic from Pods to port {it.port}.
  examples:
  - "dial tcp 192.0.2.7:2222: i/o timeout"

- rule: ansible.host-unreachable
  context: [connection]
  pattern: (?i)capture host key|handshake failed|kex_exchange|connection (?:closed|reset)|unable to negotiate
  problem: "{it.address} accepts the connection on port {it.port}, but the SSH handshake fails"
  advice: Check that sshd is what listens on port {it.port} of {it.address}, and that it does not ban the cluster.
  examples:
  - "failed to capture host key from web1.corp.example:2222: ssh: handshake failed: EOF"
