{{- if include "kubewhy.hasOwnRedis" . }}
{{- $redis := .Values.redis }}
{{- $name := printf "%s-redis" (include "kubewhy.fullname" .) }}
apiVersion: v1
kind: Service
metadata: {{- include "kubewhy.metadata" (list . "redis") | nindent 2 }}
spec:
  selector: {{- include "kubewhy.redisSelector" . | nindent 4 }}
  ports:
    - {name: redis, port: 6379, targetPort: redis}
{{- if $redis.persistence.enabled }}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {{- include "kubewhy.metadata" (list . "redis") | nindent 2 }}
spec:
  accessModes: [ReadWriteOnce]
  {{- with $redis.persistence.storageClass }}
  storageClassName: {{ quote . }}
  {{- end }}
  resources:
    requests: {storage: {{ quote $redis.persistence.size }}}
{{- end }}
---
{{- /* Not a StatefulSet, whose volumes could not be turned on or off by an upgrade. */}}
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "kubewhy.metadata" (list . "redis") | nindent 2 }}
spec:
  replicas: 1
  strategy: {type: Recreate}
  selector:
    matchLabels: {{- include "kubewhy.redisSelector" . | nindent 6 }}
  template:
    metadata:
      labels: {{- include "kubewhy.redisSelector" . | nindent 8 }}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext: {{- toYaml $redis.podSecurityContext | nindent 8 }}
      {{- range $field := list "imagePullSecrets" "priorityClassName" "nodeSelector" "tolerations" }}
      {{- with get $.Values $field }}
      {{ $field }}: {{ toJson . }}
      {{- end }}
      {{- end }}
      {{- if not $redis.existingSecret }}
      {{- /* A digest of the bot token: secret, the same at every render, and of no use at Slack. The bot works it out too. */}}
      initContainers:
        - name: password
          image: {{ quote $redis.image }}
          command:
            - sh
            - -ec
            - |
              printf 'kubewhy-redis:%s' $TOKEN | sha256sum | sed 's/ .*//; s/^/requirepass /' >/auth/redis.conf
              test -s /auth/redis.conf
          env:
            - name: TOKEN
              valueFrom:
                secretKeyRef:
                  name: {{ quote .Values.slack.existingSecret }}
                  key: {{ quote .Values.slack.secretKeys.botToken }}
          resources: {{- toYaml $redis.resources | nindent 12 }}
          securityContext: {{- toYaml .Values.securityContext | nindent 12 }}
          volumeMounts:
            - {name: auth, mountPath: /auth}
      {{- end }}
      containers:
        - name: redis
          image: {{ quote $redis.image }}
          command: [redis-server]
          args:
            {{- if $redis.existingSecret }}
            - --requirepass
            - $(REDIS_PASSWORD)
            {{- else }}
            - /auth/redis.conf
            {{- end }}
            - --maxmemory
            - {{ quote $redis.maxMemory }}
            - --maxmemory-policy
            - volatile-lru
            - --dir
            - /data
            - --save
            - ""
            - --appendonly
            - {{ ternary "yes" "no" $redis.persistence.enabled | quote }}
          {{- if $redis.existingSecret }}
          env:
            - name: REDIS_PASSWORD
              {{- include "kubewhy.redisPassword" . | nindent 14 }}
          {{- end }}
          ports:
            - {name: redis, containerPort: 6379}
          livenessProbe:
            tcpSocket: {port: redis}
          readinessProbe:
            tcpSocket: {port: redis}
            periodSeconds: 5
          resources: {{- toYaml $redis.resources | nindent 12 }}
          securityContext: {{- toYaml .Values.securityContext | nindent 12 }}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: auth, mountPath: /auth, readOnly: true}
      volumes:
        - name: auth
          emptyDir: {medium: Memory, sizeLimit: 1Mi}
        - name: data
          {{- if $redis.persistence.enabled }}
          persistentVolumeClaim: {claimName: {{ $name }}}
          {{- else }}
          emptyDir: {}
          {{- end }}
{{- end }}
