apiVersion: v1
kind: ConfigMap
metadata: {{- include "kubewhy.metadata" (list .) | nindent 2 }}
data:
  config.yaml: |
    {{- include "kubewhy.config" . | nindent 4 }}
  {{- with .Values.rules }}
  rules.yaml: {{ toJson . }}
  {{- end }}
{{- with .Values.templateOverrides }}
---
apiVersion: v1
kind: ConfigMap
metadata: {{- include "kubewhy.metadata" (list $ "templates") | nindent 2 }}
data: {{- toYaml . | nindent 2 }}
{{- end }}
