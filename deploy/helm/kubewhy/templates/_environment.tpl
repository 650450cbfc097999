{{- define "kubewhy.environment" -}}
{{- $slack := .Values.slack -}}
{{- $secrets := dict "SLACK_BOT_TOKEN" $slack.secretKeys.botToken -}}
{{- if eq $slack.mode "socket" -}}
  {{- $_ := set $secrets "SLACK_APP_TOKEN" $slack.secretKeys.appToken -}}
{{- else -}}
  {{- $_ := set $secrets "SLACK_SIGNING_SECRET" $slack.secretKeys.signingSecret -}}
{{- end -}}
- name: KUBEWHY_CONFIG
  value: /etc/kubewhy/config/config.yaml
- name: KUBEWHY_HOST
  value: "*"
- name: KUBEWHY_PORT
  value: "8080"
- name: KUBEWHY_COMMAND
  value: {{ quote $slack.command }}
{{- with $slack.disable }}
- name: KUBEWHY_DISABLE
  value: {{ join "," . | quote }}
{{- end }}
{{- with $slack.apiUrl }}
- name: KUBEWHY_SLACK_API_URL
  value: {{ quote . }}
{{- end }}
{{- if .Values.templateOverrides }}
- name: KUBEWHY_TEMPLATES
  value: /etc/kubewhy/templates
{{- end }}
{{- range $name, $value := .Values.settings }}
- name: KUBEWHY_{{ snakecase $name | upper }}
  {{- /* Helm would write a million as 1e+06. */}}
  value: {{ ternary $value (toJson $value) (kindIs "string" $value) | quote }}
{{- end }}
{{- range $name, $key := $secrets }}
- name: {{ $name }}
  valueFrom:
    secretKeyRef:
      name: {{ quote $slack.existingSecret }}
      key: {{ quote $key }}
{{- end }}
{{- if and (include "kubewhy.hasOwnRedis" .) .Values.redis.existingSecret }}
- name: REDIS_PASSWORD
  {{- include "kubewhy.redisPassword" . | nindent 2 }}
- name: REDIS_URL
  value: redis://:$(REDIS_PASSWORD)@{{ include "kubewhy.fullname" . }}-redis:6379/0
{{- else if include "kubewhy.hasOwnRedis" . }}
- name: KUBEWHY_REDIS_PASSWORD_FROM_TOKEN
  value: "true"
- name: REDIS_URL
  value: redis://{{ include "kubewhy.fullname" . }}-redis:6379/0
{{- else if .Values.externalRedis.existingSecret }}
- name: REDIS_URL
  valueFrom:
    secretKeyRef:
      name: {{ quote .Values.externalRedis.existingSecret }}
      key: {{ quote .Values.externalRedis.urlKey }}
{{- else if .Values.externalRedis.url }}
- name: REDIS_URL
  value: {{ quote .Values.externalRedis.url }}
{{- end }}
{{- with .Values.alerts }}{{ if .existingSecret }}
- name: KUBEWHY_ALERTS_TOKEN
  valueFrom:
    secretKeyRef:
      name: {{ quote .existingSecret }}
      key: {{ quote .tokenKey }}
{{- end }}{{ end }}
{{- if .Values.kubeconfig.existingSecret }}
- name: HOME
  value: /home/kubewhy
{{- end }}
{{- with .Values.extraEnv }}
{{ toYaml . }}
{{- end }}
{{- end }}
