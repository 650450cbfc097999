objects:
- apiVersion: ansible-operator.lightjack.de/v1alpha1
  kind: AnsibleHost
  metadata: {name: web-1, namespace: shop, generation: 1, creationTimestamp: "2026-01-01T09:00:00Z"}
  spec:
    ansibleName: web1
    connection: {host: web1.corp.example}
    ssh: {sshKeySecretRef: {name: login}, sshHostKeySecretRef: {name: web-1-host-key}}
  status: {conditions: [{type: Ready, status: "True", reason: HostReady}]}
- apiVersion: v1
  kind: Secret
  metadata: {name: login, namespace: shop}
  stringData: {ssh_key: "-----BEGIN OPENSSH PRIVATE KEY-----\nb3BlbnNzaC1rZXktdjEAAAAABG5vbmUAAAAEbm9uZSBmYWtl\n-----END OPENSSH PRIVATE KEY-----"}
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: ansible-operator-controller-manager
    namespace: ansible-operator-system
    generation: 1
    labels: {app.kubernetes.io/name: ansible-operator, control-plane: controller-manager}
  spec: {replicas: 1, selector: {matchLabels: {control-plane: controller-manager}}}
  status: {observedGeneration: 1, replicas: 1, readyReplicas: 1, availableReplicas: 1}
controller: Deployment/ansible-operator-system/ansible-operator-controller-manager
reference: Secret/shop/login
waiting: {status: {conditions: []}}
error: {status: {conditions: [{type: Ready, status: "False", reason: VarsConfigMapError, message: MESSAGE}]}}
missing: {status: {conditions: [{type: Ready, status: "False", reason: PrivateKeySecretMissing, message: The private key secret does not exist}]}}
skip:
  paused: None of the operator's kinds has a switch that pauses it.
  stale-generation: The operator records no observed generation.
