# No image is published: build the Dockerfile, push it, and name it here.
image:
  repository: kubewhy
  tag: ""  # Default: the chart's appVersion
  digest: ""  # sha256:…, which wins over the tag
  pullPolicy: IfNotPresent
imagePullSecrets: []

# More than one needs Redis. Socket Mode takes nine at most.
replicaCount: 1

slack:
  mode: socket  # Or http, where Slack calls the Ingress
  existingSecret: kubewhy-slack
  secretKeys:
    botToken: SLACK_BOT_TOKEN
    appToken: SLACK_APP_TOKEN  # Socket Mode
    signingSecret: SLACK_SIGNING_SECRET  # HTTP mode
  command: /debug
  # Features to do without, each of which costs a scope or an event: mentions, dms, snippets, uploads, home.
  disable: []
  apiUrl: ""  # For GovSlack

# kubewhy's config file. A change restarts the Pods.
config:
  # With none, there is one called local. A cluster with no context is the one that kubewhy runs in.
  clusters: {}
  #   prod: {}
  #   staging: {context: staging}
  teams: {}
  #   shop: {clusters: [prod, staging], namespaces: {prod: [shop], staging: ["shop-*"]}}
  channels: {}
  #   C0456EFGH: {team: shop}
  #   C0123ABCD: {clusters: [prod], namespaces: ["team-a-*"], defaultNamespace: team-a-web}
  users: {}
  subscriptions: []
  #   - {channel: C0123ABCD}
  alertRoutes: []
  #   - {channel: C0456EFGH, match: {namespace: "shop*"}}

# Your own rule file, as text. Give it with --set-file rules=rules.yaml.
rules: ""

# POST /alerts is off until a Secret holds its bearer token.
alerts:
  existingSecret: ""
  tokenKey: token
  ingress: false  # Whether the Ingress exposes it, for a sender outside the cluster

# The kubeconfig that holds the contexts of config.clusters.
kubeconfig:
  existingSecret: ""
  key: config

# KUBEWHY_* variables in camel case, such as cacheSeconds, deadlineSeconds or logLevel.
settings:
  shutdownSeconds: 25  # The Pods' grace period is ten seconds longer

# Templates that replace the bundled ones, by file name.
templateOverrides: {}

serviceAccount:
  create: true
  name: ""  # Default: the release's full name
  annotations: {}

# The account gets get and list on Kubernetes' own kinds and those of the supported systems, but for Secrets.
rbac:
  create: true
  # More to read: whole API groups, or single resources as plural.group.
  apiGroups: []
  resources: []
  # Labels that end in /aggregate-to-view. The account gets every ClusterRole where one is "true".
  aggregate: []
  # Limits everything above to these namespaces. Known cluster-scoped kinds, such as Nodes, stay readable.
  namespaces: []
  # More to read that `namespaces` does not limit, as cluster-scoped kinds need.
  clusterScoped:
    apiGroups: []
    resources: []
  # Where it may read Secrets, to check that they exist and have the right keys. It never shows a value.
  secretNamespaces: []

# A Redis of the bot's own, unless externalRedis names another. With neither, a restart ends watches and buttons.
redis:
  enabled: true
  image: redis:8.2-alpine
  # Holds the password, which goes into a URL: use letters and digits. Without it, the password is a digest of the
  # Slack bot token, and the image needs sh, sed and sha256sum.
  existingSecret: ""
  passwordKey: password
  maxMemory: 128mb
  persistence:
    enabled: false  # Without it, history and watches end with the Redis Pod
    size: 1Gi
    storageClass: ""
  resources:
    requests: {cpu: 25m, memory: 64Mi}
    limits: {memory: 320Mi}
  podSecurityContext:
    runAsNonRoot: true
    runAsUser: 999
    runAsGroup: 1000
    fsGroup: 1000
    seccompProfile: {type: RuntimeDefault}

# Or one that you run. A URL with a password belongs in a Secret.
externalRedis:
  url: ""
  existingSecret: ""
  urlKey: REDIS_URL

service:
  port: 8080
  annotations: {}

# It exposes /slack/events in HTTP mode, and /alerts with alerts.ingress.
ingress:
  enabled: false
  host: ""
  className: ""
  tlsSecret: ""
  annotations: {}

# For the bot. The chart's Redis always has one, which admits the bot alone.
networkPolicy:
  enabled: false
  # The peers that may call the bot. With none, nobody may, or anybody with HTTP mode, alerts or a ServiceMonitor.
  ingressFrom: []
  # TCP ports that it may call at any address: Slack and the API servers. DNS and Redis are added.
  egressPorts: [443, 6443]
  extraEgress: []

serviceMonitor:
  enabled: false
  interval: 30s
  labels: {}

podDisruptionBudget:
  enabled: true
  maxUnavailable: 1

resources:
  requests: {cpu: 100m, memory: 192Mi}
  limits: {memory: 512Mi}

podSecurityContext:
  runAsNonRoot: true
  seccompProfile: {type: RuntimeDefault}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}

extraEnv: []
extraVolumes: []
extraVolumeMounts: []
podAnnotations: {}
podLabels: {}
priorityClassName: ""
nodeSelector: {}
tolerations: []
affinity: {}
fullnameOverride: ""
