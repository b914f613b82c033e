{{/* Short enough for the suffix "-metrics". */}}
{{- define "aso-ready.name" -}}
{{- ternary .Release.Name (printf "%s-%s" .Release.Name .Chart.Name) (contains .Chart.Name .Release.Name) | trunc 55 | trimSuffix "-" -}}
{{- end -}}

{{/* For objects without a namespace, which two releases of one name would otherwise share. */}}
{{- define "aso-ready.clusterName" -}}
{{ include "aso-ready.name" . }}.{{ .Release.Namespace }}
{{- end -}}

{{- define "aso-ready.serviceAccount" -}}
{{- .Values.serviceAccount.name | default (include "aso-ready.name" .) -}}
{{- end -}}

{{- define "aso-ready.selector" -}}
app.kubernetes.io/name: {{ .Chart.Name }}
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end -}}

{{- define "aso-ready.labels" -}}
{{ include "aso-ready.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
helm.sh/chart: {{ printf "%s-%s" .Chart.Name .Chart.Version | replace "+" "_" }}
{{- end -}}

{{- define "aso-ready.metadata" -}}
name: {{ include "aso-ready.name" . }}
namespace: {{ .Release.Namespace | quote }}
labels:
  {{- include "aso-ready.labels" . | nindent 2 }}
{{- end -}}

{{/* That of publicUrl, without a final slash unless it is the root. */}}
{{- define "aso-ready.path" -}}
/{{ (urlParse .Values.publicUrl).path | trimAll "/" }}
{{- end -}}
