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

host-healthy:
  ask: ansiblehost web-1 -n ops
  story: The host is Ready and its key is in place.
  expect: {verdict: healthy, never: [fake-Marten-77]}
  objects: [*host, *login]

key-secret-missing:
  ask: ansiblehost web-1 -n ops
  story: The Secret was created under another name.
  expect:
    verdict: failing
    rule: ansible.key-secret-missing
    cause: Secret/ops/login
    says: [login does not exist, "Did you mean logins?"]
    fix: [--from-file=ssh_key=KEY_FILE]
  objects:
    - &no-secret
      <<: *host
      status: {conditions: [{type: Ready, status: "False", reason: PrivateKeySecretMissing, message: 'The private key secret does not exist'}]}
    - {<<: *login, metadata: {name: logins, namespace: ops}}

key-secret-missing-unread:
  ask: ansiblehost web-1 -n ops
  story: The condition does not name the Secret, and Secrets cannot be read.
  expect: {verdict: failing, rule: ansible.key-secret-missing, cause: Secret/ops/login, says: [login does not exist]}
  objects: [*no-secret]
  complete: false

key-secret-created-since:
  ask: ansiblehost web-1 -n ops
  story: The Secret exists by now.
  expect: {verdict: progressing, rule: ansible.stale-status, cause: AnsibleHost/ops/web-1, says: [Secret login now holds a private key]}
  objects: [*no-secret, *login]

key-secret-deleted-while-ready:
  ask: ansiblehost web-1 -n ops
  story: The operator does not watch the Secret, so the host stays Ready.
  expect: {verdict: failing, rule: ansible.key-secret-missing, cause: Secret/ops/login, says: [does not exist, Ready status is out of date]}
  objects: [*host, {<<: *login, metadata: {name: other, namespace: ops}}]

key-under-another-name:
  ask: ansiblehost web-1 -n ops
  story: The Secret follows the kubernetes.io/ssh-auth convention.
  expect:
    verdict: failing
    rule: ansible.key-entry-missing
    cause: Secret/ops/login
    says: [no key ssh_key, under ssh-privatekey]
    never: [b3BlbnNzaC1rZXktdjEAAAAABG5v]
  objects:
    - &no-entry
      <<: *host
      status: {conditions: [{type: Ready, status: "False", reason: PrivateKeySecretError, message: 'Failed to check if private key secret exists: private key secret is missing ''ssh_key'' data or it is empty'}]}
    - {<<: *login, stringData: {ssh-privatekey: *key}}

key-empty:
  ask: ansiblehost web-1 -n ops
  story: ssh_key is there, with nothing in it.
  expect: {verdict: failing, rule: ansible.key-entry-missing, cause: Secret/ops/login, says: [an empty ssh_key]}
  objects: [*no-entry, {<<: *login, stringData: {ssh_key: ""}}]

key-truncated:
  ask: ansiblehost web-1 -n ops
  story: The key starts as it should, so only the operator can tell that it is damaged.
  expect: {verdict: failing, rule: ansible.key-malformed, cause: Secret/ops/login, says: [not a valid private key, malformed]}
  objects:
    - &unparsed
      <<: *host
      status: {conditions: [{type: Ready, status: "False", reason: PrivateKeySecretError, message: 'Failed to check if private key secret exists: failed to parse private key: ssh: no key found'}]}
    - *login

key-is-public:
  ask: ansiblehost web-1 -n ops
  story: The .pub file was stored.
  expect: {verdict: failing, rule: ansible.key-malformed, cause: Secret/ops/login, says: [it is a public key]}
  objects: [*unparsed, {<<: *login, stringData: {ssh_key: ssh-ed25519 AAAAfake deploy}}]

key-encrypted:
  ask: ansiblehost web-1 -n ops
  story: The key has a passphrase.
  expect: {verdict: failing, rule: ansible.key-encrypted, cause: Secret/ops/login, says: [login, passphrase], fix: [ssh-keygen -p]}
  objects:
    - <<: *host
      status: {conditions: [{type: Ready, status: "False", reason: PrivateKeySecretError, message: 'Failed to check if private key secret exists: failed to parse private key: ssh: this private key is passphrase protected'}]}
    - {<<: *login, stringData: {ssh_key: "-----BEGIN OPENSSH PRIVATE KEY-----\nb3BlbnNzaC1rZXktdjEAAAAACmFlczI1Ni1jdHIAACBmYWtl\n"}}

scan-dns:
  ask: ansiblehost web-1 -n ops
  story: The name does not resolve.
  expect:
    verdict: failing
    rule: ansible.host-key-scan-failed
    cause: AnsibleHost/ops/web-1
    says: [web1.corp.example does not resolve (DNS), port 2222]
  objects:
    - *login
    - <<: *host
      status: {conditions: [{type: Ready, status: "False", reason: HostKeysSecretError, message: 'failed to scan host keys: failed to connect to web1.corp.example:2222: dial tcp: lookup web1.corp.example on 10.96.0.10:53: no such host'}]}

scan-dns-server-silent:
  ask: ansiblehost web-1 -n ops
  story: It is the DNS server that times out, not the host.
  expect: {verdict: failing, rule: ansible.host-key-scan-failed, cause: AnsibleHost/ops/web-1, says: [(DNS)]}
  objects:
    - *login
    - <<: *host
      status: {conditions: [{type: Ready, status: "False", reason: HostKeysSecretError, message: 'failed to scan host keys: failed to connect to web1.corp.example:2222: dial tcp: lookup web1.corp.example: i/o timeout'}]}

scan-timeout:
  ask: ansiblehost web-1 -n ops
  story: A firewall drops the packets.
  expect: {verdict: failing, rule: ansible.host-key-scan-failed, cause: AnsibleHost/ops/web-1, says: [web1.corp.example port 2222 timed out]}
  objects:
    - *login
    - <<: *host
      status: {conditions: [{type: Ready, status: "False", reason: HostKeysSecretError, message: 'failed to scan host keys: failed to connect to web1.corp.example:2222: dial tcp 192.0.2.7:2222: i/o timeout'}]}

scan-refused-ipv6:
  ask: ansiblehost web-1 -n ops
  story: Nothing listens on the port.
  expect: {verdict: failing, rule: ansible.host-key-scan-failed, cause: AnsibleHost/ops/web-1, says: ["[2001:db8::7] port 22 is refused"]}
  objects:
    - *login
    - <<: *host
      status: {conditions: [{type: Ready, status: "False", reason: HostKeysSecretError, message: 'failed to scan host keys: failed to connect to [2001:db8::7]:22: dial tcp [2001:db8::7]:22: connect: connection refused'}]}

scan-not-ssh:
  ask: ansiblehost web-1 -n ops
  story: Something other than sshd answers.
  expect: {verdict: failing, rule: ansible.host-key-scan-failed, cause: AnsibleHost/ops/web-1, says: [SSH handshake fails]}
  objects:
    - *login
    - <<: *host
      status: {conditions: [{type: Ready, status: "False", reason: HostKeysSecretError, message: 'failed to scan host keys: failed to capture host key from web1.corp.example:2222: ssh: handshake failed: EOF'}]}

vars-name-taken:
  ask: ansiblehost web-1 -n ops
  story: Another ConfigMap has the name that the host needs.
  expect:
    verdict: failing
    rule: ansible.configmap-name-taken
    cause: ConfigMap/ops/web-1-vars
    says: [not owned by AnsibleHost web-1]
    fix: [contents are lost]
  objects:
    - *login
    - {apiVersion: v1, kind: ConfigMap, metadata: {name: web-1-vars, namespace: ops}}
    - <<: *host
      status: {conditions: [{type: Ready, status: "False", reason: VarsConfigMapError, message: 'Failed to ensure vars configmap exists: ConfigMap web-1-vars is not owned by AnsibleHost web-1'}]}

host-unknown-error:
  ask: ansiblehost web-1 -n ops
  story: No rule knows the message.
  expect: {verdict: failing, rule: ansible.unrecognised, cause: AnsibleHost/ops/web-1, says: [the moon is full]}
  objects:
    - *login
    - <<: *host
      status: {conditions: [{type: Ready, status: "False", reason: Lunar, message: 'the moon is full'}]}

manager-absent:
  ask: ansiblehost web-1 -n ops
  story: The host has no status, and no manager runs.
  expect: {verdict: failing, rule: ansible.not-reconciled, cause: AnsibleHost/ops/web-1, says: [no status, manager is not running]}
  objects: [*login, {<<: *host, metadata: {name: web-1, namespace: ops, creationTimestamp: "2026-01-01T09:00:00Z"}, status: {}}]

host-manifest-alone:
  ask: ansiblehost web-1 -n ops
  story: A pasted manifest says nothing of its health.
  expect: {verdict: unknown, rule: ansible.not-reconciled, cause: AnsibleHost/ops/web-1, says: [no status]}
  objects: [{<<: *host, status: {}}]
  complete: false
