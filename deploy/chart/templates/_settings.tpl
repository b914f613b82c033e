{{/* The flags of `serve`, as environment variables. It refuses those of another mode, so they are left out. */}}
{{- define "aso-ready.settings" -}}
{{- $auth := .Values.auth -}}
{{- $flags := dict
  "host" "0.0.0.0"
  "port" 3000
  "metrics-port" (ternary 9090 "" .Values.metrics.enabled)
  "log-format" "json"
  "target" .Values.target
  "from" .Values.from
  "kube-version" .Values.kubeVersion
  "namespace" (join "," .Values.namespaces)
  "waivers" (ternary "" "/etc/aso-ready/waivers/waivers.yaml" (empty .Values.waivers))
  "data-dir" .Values.dataDir
  "max-streams" (int .Values.maxStreams)
  "auth" $auth.mode
  "public-url" .Values.publicUrl
-}}
{{- if ne $auth.mode "none" -}}
  {{- $flags = merge $flags (dict
    "user-prefix" $auth.userPrefix
    "groups-prefix" $auth.groupsPrefix
    "auditor-group" (join "," $auth.auditorGroups)
  ) -}}
{{- end -}}
{{- if eq $auth.mode "oidc" -}}
  {{- $flags = merge $flags (dict
    "oidc-issuer" $auth.oidc.issuer
    "oidc-client-id" $auth.oidc.clientId
    "oidc-client-secret-file" "/etc/aso-ready/auth/client-secret"
    "oidc-scopes" (join " " $auth.oidc.scopes)
    "oidc-user-claim" $auth.oidc.userClaim
    "oidc-groups-claim" $auth.oidc.groupsClaim
    "cookie-key-file" "/etc/aso-ready/auth/cookie-key"
    "session-hours" (int $auth.oidc.sessionHours)
  ) -}}
{{- else if eq $auth.mode "proxy" -}}
  {{- $flags = merge $flags (dict
    "proxy-secret-file" "/etc/aso-ready/auth/proxy-secret"
    "proxy-user-header" $auth.proxy.userHeader
    "proxy-groups-header" $auth.proxy.groupsHeader
    "proxy-oid-header" $auth.proxy.oidHeader
  ) -}}
{{- end -}}
{{- range $flag, $value := $flags }}
{{- if $value }}
- name: ASO_READY_{{ $flag | upper | replace "-" "_" }}
  value: {{ $value | quote }}
{{- end }}
{{- end }}
{{- end -}}
