{{/* What values.schema.json cannot say, or cannot explain. */}}
{{- define "kubewhy.validate" -}}
{{- $external := include "kubewhy.hasExternalRedis" . -}}
{{- if and .Values.externalRedis.url .Values.externalRedis.existingSecret -}}
  {{- fail "Set only one of externalRedis.url and externalRedis.existingSecret." -}}
{{- end -}}
{{- if regexMatch "@|password=" .Values.externalRedis.url -}}
  {{- fail "externalRedis.url would show its password in the Deployment. Use externalRedis.existingSecret." -}}
{{- end -}}
{{- if and (gt (int .Values.replicaCount) 1) (not .Values.redis.enabled) (not $external) -}}
  {{- fail "replicaCount is above 1, and replicas share their state through Redis. Set redis.enabled or externalRedis." -}}
{{- end -}}
{{- if and (eq .Values.slack.mode "socket") (gt (int .Values.replicaCount) 9) -}}
  {{- fail "replicaCount is above 9. Socket Mode allows 10 connections, and a rollout adds one replica. Use slack.mode: http." -}}
{{- end -}}
{{- if and .Values.ingress.enabled (ne .Values.slack.mode "http") (not (.Values.alerts).ingress) -}}
  {{- fail "ingress.enabled needs slack.mode: http, or alerts.ingress. In Socket Mode, Slack never calls the bot." -}}
{{- end -}}
{{- if and (.Values.alerts).existingSecret (not .Values.config.alertRoutes) -}}
  {{- fail "alerts.existingSecret needs config.alertRoutes, which say where alerts go." -}}
{{- end -}}
{{- range $section := list "subscriptions" "alertRoutes" -}}
  {{- range get $.Values.config $section | default list -}}
    {{- if or (eq .channel "*") (not (hasKey (default dict $.Values.config.channels) .channel)) -}}
      {{- fail (printf "config.%s names the channel %s, which needs an entry of its own under config.channels." $section .channel) -}}
    {{- end -}}
  {{- end -}}
{{- end -}}
{{- $clusters := (include "kubewhy.config" . | fromYaml).clusters -}}
{{- range $name, $cluster := $clusters -}}
  {{- if and (get (default dict $cluster) "context") (not $.Values.kubeconfig.existingSecret) -}}
    {{- fail (printf "config.clusters.%s has a context, so kubeconfig.existingSecret must name a Secret with a kubeconfig." $name) -}}
  {{- end -}}
{{- end -}}
{{- range $section := list "teams" "channels" "users" -}}
  {{- range $id, $grant := default dict (get $.Values.config $section) -}}
    {{- range $grant.clusters -}}
      {{- if not (hasKey $clusters .) -}}
        {{- fail (printf "config.%s.%s names the cluster %s, but config.clusters has %s." $section $id . (keys $clusters | sortAlpha | join ", ")) -}}
      {{- end -}}
    {{- end -}}
    {{- if and (kindIs "slice" $grant.namespaces) (regexMatch "^(![^ ]+ ?)+$" (join " " $grant.namespaces)) -}}
      {{- fail (printf "config.%s.%s: exclusions alone leave no namespace. Add \"*\" for all the others." $section $id) -}}
    {{- end -}}
    {{- if and $grant.team (not (hasKey (default dict $.Values.config.teams) $grant.team)) -}}
      {{- fail (printf "config.%s.%s names the team %s, which is not under config.teams." $section $id $grant.team) -}}
    {{- end -}}
    {{- if and $grant.clusters (not $grant.team) (not $grant.namespaces) (not $grant.clusterScoped) -}}
      {{- fail (printf "config.%s.%s has clusters but no namespaces, so nothing could be asked." $section $id) -}}
    {{- end -}}
  {{- end -}}
{{- end -}}
{{- end }}
