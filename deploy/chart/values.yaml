image:
  # Required. No image is published: build and push your own.
  repository: ''
  # Default: the chart's appVersion.
  tag: ''
  # sha256:…, which wins over the tag.
  digest: ''
  pullPolicy: IfNotPresent
  # Names of Secrets.
  pullSecrets: []

# Where viewers reach it, such as https://tools.example.com/aso. Needed for oidc, the Ingress and the HTTPRoute.
publicUrl: ''

auth:
  # Required: oidc, proxy or none. With none, whoever reaches the Service sees every ASO resource.
  mode: ''
  # For oidc and proxy: a Secret in the release's namespace, with the keys named below.
  existingSecret: ''
  # What the API server puts before the names of users and groups, so that they match its role bindings.
  userPrefix: ''
  groupsPrefix: ''
  # Their members see everything.
  auditorGroups: []
  # An empty setting keeps the default of `serve`.
  oidc:
    issuer: ''
    clientId: ''
    scopes: []
    userClaim: ''
    groupsClaim: ''
    sessionHours: null
    clientSecretKey: client-secret
    cookieKeyKey: cookie-key
  proxy:
    userHeader: ''
    groupsHeader: ''
    # For AKS's Azure RBAC. Name it only if the proxy replaces it on every request.
    oidHeader: ''
    secretKey: proxy-secret

# Quote releases: YAML reads 2.20 as 2.2. Another operator's follows a comma: '2.20,template-operator@0.0.8'.
target: ''
from: ''
# Default: the cluster's.
kubeVersion: ''
# Default: all.
namespaces: []
# The entries of a waivers file.
waivers: []
# A folder in the container that `catalogue add` has filled.
dataDir: ''
# Event streams a replica; each open tab holds one.
maxStreams: 500

# API groups to read beside those in role-rules.yaml: a newer release's, or a fork's.
extraGroups: []
rbac:
  create: true
serviceAccount:
  create: true
  name: ''
  annotations: {}

replicas: 1
resources:
  requests:
    cpu: 100m
    memory: 256Mi
  limits:
    # Holds 100,000 resources. What does not fit is reported as not checked (memory-limit).
    memory: 1Gi

service:
  type: ClusterIP
  port: 80
  annotations: {}

# Its host and path are those of publicUrl.
ingress:
  enabled: false
  className: ''
  tlsSecret: ''
  annotations:
    # Events must not wait in a buffer.
    nginx.ingress.kubernetes.io/proxy-buffering: 'off'
    # A report waits for the first scan.
    nginx.ingress.kubernetes.io/proxy-read-timeout: '600'
    # For the sign-in's cookies.
    nginx.ingress.kubernetes.io/proxy-buffer-size: 16k

# For the Gateway API, in place of the Ingress. Its host and path are those of publicUrl.
httpRoute:
  enabled: false
  # Such as [{ name: public, namespace: gateways, sectionName: https }].
  parentRefs: []
  # Envoy's default of 15s would cut event streams, and a report that waits for the first scan. Empty leaves it out.
  timeout: 600s
  annotations: {}

# They need no sign-in, and so have a port and a ClusterIP Service of their own.
metrics:
  enabled: false
  serviceMonitor:
    enabled: false
    interval: 60s
    labels: {}

networkPolicy:
  enabled: false
  # The peers that may reach the dashboard, and the metrics. An empty list admits nobody.
  from: []
  metricsFrom: []
  # Egress rules. An empty list leaves egress open.
  egress: []

podDisruptionBudget:
  enabled: false
  maxUnavailable: 1

podSecurityContext:
  runAsUser: 1000
  runAsGroup: 1000
  fsGroup: 1000
podAnnotations: {}
podLabels: {}
nodeSelector: {}
tolerations: []
affinity: {}
topologySpreadConstraints: []
# Such as HTTPS_PROXY or NODE_EXTRA_CA_CERTS.
extraEnv: []
extraVolumes: []
extraVolumeMounts: []
