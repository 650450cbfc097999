{{- if .Values.ingress.enabled }}
{{- $host := required "ingress.host must be the name at which Slack reaches the bot." .Values.ingress.host }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "kubewhy.metadata" (list .) | nindent 2 }}
  {{- with .Values.ingress.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  {{- with .Values.ingress.className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- with .Values.ingress.tlsSecret }}
  tls:
    - {hosts: [{{ quote $host }}], secretName: {{ quote . }}}
  {{- end }}
  rules:
    - host: {{ quote $host }}
      http:
        paths:
          {{- range $path, $isOn := dict "/slack/events" (eq .Values.slack.mode "http") "/alerts" (.Values.alerts).ingress }}
          {{- if $isOn }}
          - path: {{ $path }}
            pathType: Exact
            backend:
              service:
                name: {{ include "kubewhy.fullname" $ | quote }}
                port: {name: http}
          {{- end }}
          {{- end }}
{{- end }}
