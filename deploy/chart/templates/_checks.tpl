{{/* What must be given, and what depends on another value. The schema has the shape of each. */}}
{{- define "aso-ready.checks" -}}
{{- $auth := .Values.auth -}}
{{- $_ := required "Choose auth.mode: oidc, proxy or none" $auth.mode -}}
{{- $_ = required "Set image.repository to an image that you have built: none is published" .Values.image.repository -}}
{{- if has $auth.mode (list "oidc" "proxy") -}}
  {{- $_ = required (printf "auth.mode %s needs auth.existingSecret" $auth.mode) $auth.existingSecret -}}
{{- end -}}
{{- if eq $auth.mode "oidc" -}}
  {{- $_ = required "auth.mode oidc needs publicUrl" .Values.publicUrl -}}
  {{- $_ = required "auth.mode oidc needs auth.oidc.issuer" $auth.oidc.issuer -}}
  {{- $_ = required "auth.mode oidc needs auth.oidc.clientId" $auth.oidc.clientId -}}
{{- end -}}
{{- if and (eq $auth.mode "none") $auth.auditorGroups -}}
  {{- fail "auth.auditorGroups restricts nothing with auth.mode none: everyone sees everything" -}}
{{- end -}}
{{- if .Values.ingress.enabled -}}
  {{- $_ = required "The Ingress needs publicUrl, for its host" .Values.publicUrl -}}
{{- end -}}
{{- if .Values.httpRoute.enabled -}}
  {{- $_ = required "The HTTPRoute needs publicUrl, for its host" .Values.publicUrl -}}
  {{- if not .Values.httpRoute.parentRefs -}}
    {{- fail "The HTTPRoute needs httpRoute.parentRefs, to name its Gateway" -}}
  {{- end -}}
{{- end -}}
{{- if and .Values.metrics.serviceMonitor.enabled (not .Values.metrics.enabled) -}}
  {{- fail "The ServiceMonitor needs metrics.enabled" -}}
{{- end -}}
{{- if not .Values.serviceAccount.create -}}
  {{- $_ = required "Without serviceAccount.create, set serviceAccount.name" .Values.serviceAccount.name -}}
{{- end -}}
{{- range .Values.extraEnv -}}
  {{- if hasPrefix "ASO_READY_" .name -}}
    {{- fail (printf "extraEnv cannot set %s: use the chart's value for it" .name) -}}
  {{- end -}}
{{- end -}}
{{/* Also here, since Helm can be told to skip the schema. */}}
{{- range .Values.extraGroups -}}
  {{- if or (not .) (contains "*" (toString .)) -}}
    {{- fail "extraGroups cannot hold the core group or *, which would grant Secrets" -}}
  {{- end -}}
{{- end -}}
{{- end -}}
