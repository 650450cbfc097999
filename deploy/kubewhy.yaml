# kubewhy without Helm: two replicas and a Redis, in the namespace kubewhy. `make manifests` writes this from the chart.
# In your copy, set the image and the config, and create the Secret kubewhy-slack: docs/install.md.
apiVersion: v1
kind: ConfigMap
metadata:
  name: kubewhy
  namespace: kubewhy
  labels:
    app.kubernetes.io/name: kubewhy
    app.kubernetes.io/instance: kubewhy
    app.kubernetes.io/version: 0.1.0
data:
  config.yaml: |
    channels: {}
    clusters:
      local: {}
    teams: {}
    users: {}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: kubewhy:kubewhy:cluster-scoped
  labels:
    app.kubernetes.io/name: kubewhy
    app.kubernetes.io/instance: kubewhy
    app.kubernetes.io/version: 0.1.0
rules:
- apiGroups: [authorization.k8s.io]
  resources: [subjectaccessreviews]
  verbs: [create]
- apiGroups: ['']
  resources: [namespaces, nodes, persistentvolumes]
  verbs: [get, list]
- apiGroups: [admissionregistration.k8s.io]
  resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations]
  verbs: [get, list]
- apiGroups: [apiextensions.crossplane.io]
  resources: [compositeresourcedefinitions, compositionrevisions, compositions, environmentconfigs,
    managedresourceactivationpolicies, managedresourcedefinitions, usages]
  verbs: [get, list]
- apiGroups: [apiextensions.k8s.io]
  resources: [customresourcedefinitions]
  verbs: [get, list]
- apiGroups: [apiregistration.k8s.io]
  resources: [apiservices]
  verbs: [get, list]
- apiGroups: [cert-manager.io]
  resources: [clusterissuers]
  verbs: [get, list]
- apiGroups: [external-secrets.io]
  resources: [clustersecretstores]
  verbs: [get, list]
- apiGroups: [gateway.networking.k8s.io]
  resources: [gatewayclasses]
  verbs: [get, list]
- apiGroups: [networking.k8s.io]
  resources: [ingressclasses]
  verbs: [get, list]
- apiGroups: [node.k8s.io]
  resources: [runtimeclasses]
  verbs: [get, list]
- apiGroups: [pkg.crossplane.io]
  resources: [configurationrevisions, configurations, deploymentruntimeconfigs, functionrevisions,
    functions, imageconfigs, locks, providerrevisions, providers]
  verbs: [get, list]
- apiGroups: [protection.crossplane.io]
  resources: [clusterusages]
  verbs: [get, list]
- apiGroups: [rbac.authorization.k8s.io]
  resources: [clusterrolebindings, clusterroles]
  verbs: [get, list]
- apiGroups: [scheduling.k8s.io]
  resources: [priorityclasses]
  verbs: [get, list]
- apiGroups: [servicebinding.io]
  resources: [clusterworkloadresourcemappings]
  verbs: [get, list]
- apiGroups: [storage.k8s.io]
  resources: [storageclasses]
  verbs: [get, list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: kubewhy:kubewhy:read
  labels:
    app.kubernetes.io/name: kubewhy
    app.kubernetes.io/instance: kubewhy
    app.kubernetes.io/version: 0.1.0
rules:
- apiGroups: ['']
  resources: [configmaps, endpoints, events, limitranges, persistentvolumeclaims,
    pods, replicationcontrollers, resourcequotas, serviceaccounts, services]
  verbs: [get, list]
- apiGroups: ['']
  resources: [pods/log]
  verbs: [get]
- apiGroups: [acme.cert-manager.io]
  resources: [challenges, orders]
  verbs: [get, list]
- apiGroups: [ansible-operator.lightjack.de]
  resources: [ansiblegroups, ansiblehosts, ansibleplaybooks, ansiblereconcilejobs]
  verbs: [get, list]
- apiGroups: [apps]
  resources: [controllerrevisions, daemonsets, deployments, replicasets, statefulsets]
  verbs: [get, list]
- apiGroups: [argoproj.io]
  resources: [applications, applicationsets, appprojects]
  verbs: [get, list]
- apiGroups: [autoscaling]
  resources: [horizontalpodautoscalers]
  verbs: [get, list]
- apiGroups: [batch]
  resources: [cronjobs, jobs]
  verbs: [get, list]
- apiGroups: [binding.operators.coreos.com]
  resources: [servicebindings]
  verbs: [get, list]
- apiGroups: [cert-manager.io]
  resources: [certificaterequests, certificates, issuers]
  verbs: [get, list]
- apiGroups: [data.packaging.carvel.dev]
  resources: [packagemetadatas, packages]
  verbs: [get, list]
- apiGroups: [discovery.k8s.io]
  resources: [endpointslices]
  verbs: [get, list]
- apiGroups: [external-secrets.io]
  resources: [externalsecrets, secretstores]
  verbs: [get, list]
- apiGroups: [gateway.networking.k8s.io]
  resources: [gateways, grpcroutes, httproutes, referencegrants, tcproutes, tlsroutes,
    udproutes]
  verbs: [get, list]
- apiGroups: [helm.toolkit.fluxcd.io]
  resources: [helmreleases]
  verbs: [get, list]
- apiGroups: [kappctrl.k14s.io]
  resources: [apps]
  verbs: [get, list]
- apiGroups: [kustomize.toolkit.fluxcd.io]
  resources: [kustomizations]
  verbs: [get, list]
- apiGroups: [networking.k8s.io]
  resources: [ingresses, networkpolicies]
  verbs: [get, list]
- apiGroups: [packaging.carvel.dev]
  resources: [packageinstalls, packagerepositories]
  verbs: [get, list]
- apiGroups: [policy]
  resources: [poddisruptionbudgets]
  verbs: [get, list]
- apiGroups: [protection.crossplane.io]
  resources: [usages]
  verbs: [get, list]
- apiGroups: [rbac.authorization.k8s.io]
  resources: [rolebindings, roles]
  verbs: [get, list]
- apiGroups: [servicebinding.io]
  resources: [servicebindings]
  verbs: [get, list]
- apiGroups: [source.toolkit.fluxcd.io]
  resources: [buckets, gitrepositories, helmcharts, helmrepositories, ocirepositories]
  verbs: [get, list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: kubewhy:kubewhy:cluster-scoped
  labels:
    app.kubernetes.io/name: kubewhy
    app.kubernetes.io/instance: kubewhy
    app.kubernetes.io/version: 0.1.0
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: kubewhy:kubewhy:cluster-scoped
subjects:
- kind: ServiceAccount
  name: kubewhy
  namespace: kubewhy
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: kubewhy:kubewhy:read
  labels:
    app.kubernetes.io/name: kubewhy
    app.kubernetes.io/instance: kubewhy
    app.kubernetes.io/version: 0.1.0
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: kubewhy:kubewhy:read
subjects:
- kind: ServiceAccount
  name: kubewhy
  namespace: kubewhy
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: kubewhy-redis
  namespace: kubewhy
  labels:
    app.kubernetes.io/name: kubewhy
    app.kubernetes.io/instance: kubewhy
    app.kubernetes.io/version: 0.1.0
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: kubewhy
      app.kubernetes.io/instance: kubewhy
      app.kubernetes.io/component: redis
  policyTypes: [Ingress]
  ingress:
  - ports:
    - port: 6379
      protocol: TCP
    from:
    - podSelector:
        matchLabels:
          app.kubernetes.io/name: kubewhy
          app.kubernetes.io/instance: kubewhy
          app.kubernetes.io/component: bot
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: kubewhy
  namespace: kubewhy
  labels:
    app.kubernetes.io/name: kubewhy
    app.kubernetes.io/instance: kubewhy
    app.kubernetes.io/version: 0.1.0
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: kubewhy
      app.kubernetes.io/instance: kubewhy
      app.kubernetes.io/component: bot
---
apiVersion: v1
kind: Service
metadata:
  name: kubewhy
  namespace: kubewhy
  labels:
    app.kubernetes.io/name: kubewhy
    app.kubernetes.io/instance: kubewhy
    app.kubernetes.io/version: 0.1.0
    app.kubernetes.io/component: bot
spec:
  selector:
    app.kubernetes.io/name: kubewhy
    app.kubernetes.io/instance: kubewhy
    app.kubernetes.io/component: bot
  ports:
  - name: http
    port: 8080
    targetPort: http
---
apiVersion: v1
kind: Service
metadata:
  name: kubewhy-redis
  namespace: kubewhy
  labels:
    app.kubernetes.io/name: kubewhy
    app.kubernetes.io/instance: kubewhy
    app.kubernetes.io/version: 0.1.0
spec:
  selector:
    app.kubernetes.io/name: kubewhy
    app.kubernetes.io/instance: kubewhy
    app.kubernetes.io/component: redis
  ports:
  - name: redis
    port: 6379
    targetPort: redis
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: kubewhy
  namespace: kubewhy
  labels:
    app.kubernetes.io/name: kubewhy
    app.kubernetes.io/instance: kubewhy
    app.kubernetes.io/version: 0.1.0
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: kubewhy
  namespace: kubewhy
  labels:
    app.kubernetes.io/name: kubewhy
    app.kubernetes.io/instance: kubewhy
    app.kubernetes.io/version: 0.1.0
spec:
  replicas: 2
  strategy:
    type: RollingUpdate
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
  selector:
    matchLabels:
      app.kubernetes.io/name: kubewhy
      app.kubernetes.io/instance: kubewhy
      app.kubernetes.io/component: bot
  template:
    metadata:
      labels:
        app.kubernetes.io/component: bot
        app.kubernetes.io/instance: kubewhy
        app.kubernetes.io/name: kubewhy
    spec:
      serviceAccountName: kubewhy
      automountServiceAccountToken: true
      enableServiceLinks: false
      terminationGracePeriodSeconds: 35
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
      - maxSkew: 1
        topologyKey: kubernetes.io/hostname
        whenUnsatisfiable: ScheduleAnyway
        labelSelector:
          matchLabels:
            app.kubernetes.io/name: kubewhy
            app.kubernetes.io/instance: kubewhy
            app.kubernetes.io/component: bot
      containers:
      - name: kubewhy
        image: kubewhy:0.1.0
        imagePullPolicy: IfNotPresent
        args: [serve]
        env:
        - name: KUBEWHY_CONFIG
          value: /etc/kubewhy/config/config.yaml
        - name: KUBEWHY_HOST
          value: '*'
        - name: KUBEWHY_PORT
          value: '8080'
        - name: KUBEWHY_COMMAND
          value: /debug
        - name: KUBEWHY_SHUTDOWN_SECONDS
          value: '25'
        - name: SLACK_APP_TOKEN
          valueFrom:
            secretKeyRef:
              name: kubewhy-slack
              key: SLACK_APP_TOKEN
        - name: SLACK_BOT_TOKEN
          valueFrom:
            secretKeyRef:
              name: kubewhy-slack
              key: SLACK_BOT_TOKEN
        - name: KUBEWHY_REDIS_PASSWORD_FROM_TOKEN
          value: 'true'
        - name: REDIS_URL
          value: redis://kubewhy-redis:6379/0
        ports:
        - name: http
          containerPort: 8080
        startupProbe:
          httpGet:
            path: /healthz
            port: http
          periodSeconds: 2
          failureThreshold: 60
        livenessProbe:
          httpGet:
            path: /healthz
            port: http
          timeoutSeconds: 5
          failureThreshold: 6
        readinessProbe:
          httpGet:
            path: /readyz
            port: http
          periodSeconds: 5
          timeoutSeconds: 3
        terminationMessagePolicy: FallbackToLogsOnError
        resources:
          limits:
            memory: 512Mi
          requests:
            cpu: 100m
            memory: 192Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop: [ALL]
          readOnlyRootFilesystem: true
        volumeMounts:
        - name: config
          mountPath: /etc/kubewhy/config
          readOnly: true
        - name: tmp
          mountPath: /tmp
      volumes:
      - name: config
        configMap:
          name: kubewhy
      - name: tmp
        emptyDir:
          medium: Memory
          sizeLimit: 16Mi
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: kubewhy-redis
  namespace: kubewhy
  labels:
    app.kubernetes.io/name: kubewhy
    app.kubernetes.io/instance: kubewhy
    app.kubernetes.io/version: 0.1.0
spec:
  replicas: 1
  strategy:
    type: Recreate
  selector:
    matchLabels:
      app.kubernetes.io/name: kubewhy
      app.kubernetes.io/instance: kubewhy
      app.kubernetes.io/component: redis
  template:
    metadata:
      labels:
        app.kubernetes.io/name: kubewhy
        app.kubernetes.io/instance: kubewhy
        app.kubernetes.io/component: redis
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        fsGroup: 1000
        runAsGroup: 1000
        runAsNonRoot: true
        runAsUser: 999
        seccompProfile:
          type: RuntimeDefault
      initContainers:
      - name: password
        image: redis:8.2-alpine
        command: [sh, -ec, "printf 'kubewhy-redis:%s' $TOKEN | sha256sum | sed 's/\
            \ .*//; s/^/requirepass /' >/auth/redis.conf\ntest -s /auth/redis.conf\n"]
        env:
        - name: TOKEN
          valueFrom:
            secretKeyRef:
              name: kubewhy-slack
              key: SLACK_BOT_TOKEN
        resources:
          limits:
            memory: 320Mi
          requests:
            cpu: 25m
            memory: 64Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop: [ALL]
          readOnlyRootFilesystem: true
        volumeMounts:
        - name: auth
          mountPath: /auth
      containers:
      - name: redis
        image: redis:8.2-alpine
        command: [redis-server]
        args: [/auth/redis.conf, --maxmemory, 128mb, --maxmemory-policy, volatile-lru,
          --dir, /data, --save, '', --appendonly, 'no']
        ports:
        - name: redis
          containerPort: 6379
        livenessProbe:
          tcpSocket:
            port: redis
        readinessProbe:
          tcpSocket:
            port: redis
          periodSeconds: 5
        resources:
          limits:
            memory: 320Mi
          requests:
            cpu: 25m
            memory: 64Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop: [ALL]
          readOnlyRootFilesystem: true
        volumeMounts:
        - name: data
          mountPath: /data
        - name: auth
          mountPath: /auth
          readOnly: true
      volumes:
      - name: auth
        emptyDir:
          medium: Memory
          sizeLimit: 1Mi
      - name: data
        emptyDir: {}
