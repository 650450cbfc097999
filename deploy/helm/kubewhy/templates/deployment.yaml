{{- include "kubewhy.validate" . -}}
{{- $name := include "kubewhy.fullname" . -}}
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "kubewhy.metadata" (list .) | nindent 2 }}
spec:
  replicas: {{ int .Values.replicaCount }}
  strategy:
    type: RollingUpdate
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels: {{- include "kubewhy.botSelector" . | nindent 6 }}
  template:
    metadata:
      labels: {{- merge (include "kubewhy.botSelector" . | fromYaml) .Values.podLabels | toYaml | nindent 8 }}
      annotations:
        checksum/config: {{ list .Values.config .Values.rules .Values.templateOverrides | toJson | sha256sum | quote }}
        {{- with .Values.podAnnotations }}{{ toYaml . | nindent 8 }}{{ end }}
    spec:
      serviceAccountName: {{ include "kubewhy.serviceAccount" . | quote }}
      automountServiceAccountToken: true
      {{- /* A Service called kubewhy would otherwise set KUBEWHY_* variables. */}}
      enableServiceLinks: false
      terminationGracePeriodSeconds: {{ default 25 .Values.settings.shutdownSeconds | ceil | add 10 }}
      securityContext: {{- toYaml .Values.podSecurityContext | nindent 8 }}
      {{- range $field := list "imagePullSecrets" "priorityClassName" "nodeSelector" "tolerations" "affinity" }}
      {{- with get $.Values $field }}
      {{ $field }}: {{ toJson . }}
      {{- end }}
      {{- end }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "kubewhy.botSelector" . | nindent 14 }}
      containers:
        - name: kubewhy
          {{- with .Values.image }}
          image: "{{ .repository }}{{ if .digest }}@{{ .digest }}{{ else }}:{{ default $.Chart.AppVersion .tag }}{{ end }}"
          imagePullPolicy: {{ .pullPolicy }}
          {{- end }}
          args: [serve]
          env: {{- include "kubewhy.environment" . | nindent 12 }}
          ports:
            - {name: http, containerPort: 8080}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 5
            timeoutSeconds: 3
          {{- if eq .Values.slack.mode "http" }}
          {{- /* The Ingress goes on sending requests for a moment after a Pod is told to stop. */}}
          lifecycle:
            preStop:
              exec: {command: [sleep, "5"]}
          {{- end }}
          terminationMessagePolicy: FallbackToLogsOnError
          resources: {{- toYaml .Values.resources | nindent 12 }}
          securityContext: {{- toYaml .Values.securityContext | nindent 12 }}
          volumeMounts:
            - {name: config, mountPath: /etc/kubewhy/config, readOnly: true}
            {{- /* A kubeconfig's client certificate passes through a file. */}}
            - {name: tmp, mountPath: /tmp}
            {{- if .Values.templateOverrides }}
            - {name: templates, mountPath: /etc/kubewhy/templates, readOnly: true}
            {{- end }}
            {{- if .Values.kubeconfig.existingSecret }}
            {{- /* Setting KUBECONFIG instead would stop a cluster with no context from being this one. */}}
            - {name: kubeconfig, mountPath: /home/kubewhy/.kube, readOnly: true}
            {{- end }}
            {{- with .Values.extraVolumeMounts }}{{ toYaml . | nindent 12 }}{{ end }}
      volumes:
        - name: config
          configMap: {name: {{ quote $name }}}
        - name: tmp
          emptyDir: {medium: Memory, sizeLimit: 16Mi}
        {{- if .Values.templateOverrides }}
        - name: templates
          configMap: {name: {{ $name }}-templates}
        {{- end }}
        {{- with .Values.kubeconfig.existingSecret }}
        - name: kubeconfig
          secret:
            secretName: {{ quote . }}
            items:
              - {key: {{ quote $.Values.kubeconfig.key }}, path: config}
        {{- end }}
        {{- with .Values.extraVolumes }}{{ toYaml . | nindent 8 }}{{ end }}
