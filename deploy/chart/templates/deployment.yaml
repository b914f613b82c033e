{{- include "aso-ready.checks" . -}}
{{- $auth := .Values.auth -}}
{{- $image := .Values.image }}
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "aso-ready.metadata" . | nindent 2 }}
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels:
      {{- include "aso-ready.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- merge (include "aso-ready.labels" . | fromYaml) .Values.podLabels | toYaml | nindent 8 }}
      annotations:
        {{- /* Waivers are read once, at start. */}}
        checksum/waivers: {{ toJson .Values.waivers | sha256sum | quote }}
        {{- with .Values.podAnnotations }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
    spec:
      serviceAccountName: {{ include "aso-ready.serviceAccount" . | quote }}
      automountServiceAccountToken: true
      {{- /* A Service named aso-ready would set ASO_READY_PORT to tcp://… */}}
      enableServiceLinks: false
      securityContext:
        {{- $fixed := dict "runAsNonRoot" true "seccompProfile" (dict "type" "RuntimeDefault") }}
        {{- merge $fixed .Values.podSecurityContext | toYaml | nindent 8 }}
      {{- with $image.pullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ quote . }}
        {{- end }}
      {{- end }}
      containers:
        - name: aso-ready
          {{- if $image.digest }}
          image: "{{ $image.repository }}@{{ $image.digest }}"
          {{- else }}
          image: "{{ $image.repository }}:{{ $image.tag | default .Chart.AppVersion }}"
          {{- end }}
          imagePullPolicy: {{ $image.pullPolicy }}
          args: [serve]
          env:
            {{- include "aso-ready.settings" . | trim | nindent 12 }}
            {{- $heap := include "aso-ready.heap" . }}
            {{- range .Values.extraEnv }}{{ if eq .name "NODE_OPTIONS" }}{{ $heap = "" }}{{ end }}{{ end }}
            {{- if $heap }}
            {{- /* Node 24's young generation would take 192 MiB beside the heap. */}}
            - name: NODE_OPTIONS
              value: --max-old-space-size={{ $heap }} --max-semi-space-size=16
            {{- end }}
            {{- with .Values.extraEnv }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
          ports:
            - name: http
              containerPort: 3000
            {{- if .Values.metrics.enabled }}
            - name: metrics
              containerPort: 9090
            {{- end }}
          {{- /* Patient, because checking a large cluster keeps the one thread busy for seconds. */}}
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            timeoutSeconds: 10
            failureThreshold: 60
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 20
            timeoutSeconds: 10
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 10
            timeoutSeconds: 10
          resources:
            {{- toYaml .Values.resources | nindent 12 }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            {{- /* Kustomize and Helm work on copies. */}}
            - { name: scratch, mountPath: /tmp }
            {{- if ne $auth.mode "none" }}
            - { name: auth, mountPath: /etc/aso-ready/auth, readOnly: true }
            {{- end }}
            {{- if .Values.waivers }}
            - { name: waivers, mountPath: /etc/aso-ready/waivers, readOnly: true }
            {{- end }}
            {{- with .Values.extraVolumeMounts }}
            {{- toYaml . | nindent 12 }}
            {{- end }}
      volumes:
        - name: scratch
          emptyDir: { sizeLimit: 2Gi }
        {{- if ne $auth.mode "none" }}
        - name: auth
          secret:
            secretName: {{ quote $auth.existingSecret }}
            {{- /* 0440: the pod's fsGroup reads it. */}}
            defaultMode: 288
            items:
              {{- if eq $auth.mode "oidc" }}
              - { key: {{ quote $auth.oidc.clientSecretKey }}, path: client-secret }
              - { key: {{ quote $auth.oidc.cookieKeyKey }}, path: cookie-key }
              {{- else }}
              - { key: {{ quote $auth.proxy.secretKey }}, path: proxy-secret }
              {{- end }}
        {{- end }}
        {{- if .Values.waivers }}
        - name: waivers
          configMap:
            name: {{ include "aso-ready.name" . }}
        {{- end }}
        {{- with .Values.extraVolumes }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
      {{- range $field := list "nodeSelector" "tolerations" "affinity" "topologySpreadConstraints" }}
      {{- with get $.Values $field }}
      {{ $field }}:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- end }}
