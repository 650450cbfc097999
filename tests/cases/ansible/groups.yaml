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

group-healthy:
  ask: ansiblegroup web -n ops
  story: Every member is Ready.
  expect: {verdict: healthy}
  objects: [*group, *host, *login]

member-missing-unread:
  ask: ansiblegroup web -n ops
  story: Only the group was pasted.
  expect:
    verdict: failing
    rule: ansible.member-missing
    cause: AnsibleHost/ops/web-1
    says: [web-1 does not exist]
    fix: ['"op":"remove"']
  objects:
    - &dangling
      <<: *group
      status: {conditions: [{type: Ready, status: "False"}, {type: ReferencesValid, status: "False", message: "Missing Hosts: web-1,;Missing Subgroups: ;"}]}
  complete: false

member-created-since:
  ask: ansiblegroup web -n ops
  story: The host exists by now.
  expect: {verdict: progressing, rule: ansible.stale-status, cause: AnsibleGroup/ops/web, says: [in order now]}
  objects: [*dangling, *host, *login]

member-by-ansible-name:
  ask: ansiblegroup web -n ops
  story: The group lists the inventory name.
  expect:
    verdict: failing
    rule: ansible.member-missing
    cause: AnsibleGroup/ops/web
    says: [ansibleName of web-1]
    fix: ['"value":"web-1"']
  objects: [{<<: *group, spec: {hosts: [{name: web1}]}}, *host, *login]

several-members-missing:
  ask: ansiblegroup web -n ops
  story: A host and a subgroup are missing.
  expect:
    verdict: failing
    rule: ansible.member-missing
    cause: AnsibleHost/ops/db-9
    says: [db-9 does not exist, "Also missing: AnsibleGroup edge"]
    also: [ansible.member-missing]
  objects: [{<<: *group, spec: {hosts: [{name: db-9}], groups: [{name: edge}]}}]

member-unready-two-down:
  ask: ansiblegroup all -n ops
  story: Only the deepest cause is listed.
  expect: {verdict: failing, rule: ansible.key-secret-missing, cause: Secret/ops/login, says: [AnsibleHost web-1], also: []}
  objects:
    - <<: *group
      metadata: {name: all, namespace: ops}
      spec: {groups: [{name: web}]}
      status: {conditions: [{type: Ready, status: "False"}, {type: Healthy, status: "False", message: "Unhealthy Hosts: ;Unhealthy Subgroups: web,;"}]}
    - &unhealthy
      <<: *group
      status: {conditions: [{type: Ready, status: "False"}, {type: Healthy, status: "False", message: "Unhealthy Hosts: web-1,;Unhealthy Subgroups: ;"}]}
    - <<: *host
      status: {conditions: [{type: Ready, status: "False", reason: PrivateKeySecretMissing, message: 'The private key secret does not exist'}]}

member-unready-unread:
  ask: ansiblegroup web -n ops
  story: Only the group was pasted.
  expect: {verdict: failing, rule: ansible.member-unready, cause: AnsibleHost/ops/web-1, says: [because of AnsibleHost web-1]}
  objects: [*unhealthy]
  complete: false

member-starting:
  ask: ansiblegroup web -n ops
  story: The host was created a moment ago.
  expect: {verdict: progressing, rule: ansible.not-reconciled, cause: AnsibleHost/ops/web-1, says: [AnsibleHost web-1 has no status yet]}
  objects:
    - *unhealthy
    - *login
    - {<<: *host, metadata: {name: web-1, namespace: ops, creationTimestamp: "2026-01-01T11:59:55Z"}, status: {}}

cycle-among-ready-groups:
  ask: ansiblegroup web -n ops
  story: A cycle added between Ready groups leaves them Ready.
  expect: {verdict: failing, rule: ansible.group-cycle, cause: AnsibleGroup/ops/web, says: [east → north → web → east], also: []}
  objects:
    - {<<: *group, spec: {groups: [{name: east}]}}
    - {<<: *group, metadata: {name: east, namespace: ops}, spec: {groups: [{name: north}]}}
    - {<<: *group, metadata: {name: north, namespace: ops}, spec: {groups: [{name: web}]}}

group-contains-itself:
  ask: ansiblegroup web -n ops
  story: The group is its own subgroup.
  expect: {verdict: failing, rule: ansible.group-cycle, cause: AnsibleGroup/ops/web, says: [web contains itself]}
  objects: [{<<: *group, spec: {groups: [{name: web}]}}]

diamond-is-no-cycle:
  ask: ansiblegroup web -n ops
  story: Two paths lead to one subgroup.
  expect: {verdict: healthy}
  objects:
    - {<<: *group, spec: {groups: [{name: east}, {name: north}]}}
    - {<<: *group, metadata: {name: east, namespace: ops}, spec: {groups: [{name: north}]}}
    - {<<: *group, metadata: {name: north, namespace: ops}, spec: {}}
