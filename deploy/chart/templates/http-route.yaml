{{- if .Values.httpRoute.enabled }}
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  {{- include "aso-ready.metadata" . | nindent 2 }}
  annotations:
    {{- toYaml .Values.httpRoute.annotations | nindent 4 }}
spec:
  parentRefs:
    {{- toYaml .Values.httpRoute.parentRefs | nindent 4 }}
  hostnames: [{{ quote (urlParse .Values.publicUrl).hostname }}]
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: {{ include "aso-ready.path" . | quote }}
      {{- with .Values.httpRoute.timeout }}
      timeouts:
        request: {{ quote . }}
      {{- end }}
      backendRefs:
        - name: {{ include "aso-ready.name" . }}
          port: {{ .Values.service.port }}
{{- end }}
