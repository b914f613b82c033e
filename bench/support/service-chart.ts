import { chartFiles } from '../../test/support/gitops';

const metadata = (suffix = '') => `metadata:
  name: {{ .Release.Name }}${suffix}
  namespace: {{ .Release.Namespace }}
  labels: {{- include "labels" . | nindent 4 }}`;

const object = (apiVersion: string, kind: string, body: string, suffix = '') =>
  `apiVersion: ${apiVersion}\nkind: ${kind}\n${metadata(suffix)}\n${body}\n`;

const TEMPLATES = {
  '_helpers.tpl': `{{- define "labels" }}
app.kubernetes.io/name: {{ .Chart.Name }}
app.kubernetes.io/instance: {{ .Release.Name }}
helm.sh/chart: {{ .Chart.Name }}-{{ .Chart.Version }}
{{- end }}
`,
  'deployment.yaml': object(
    'apps/v1',
    'Deployment',
    `spec:
  selector:
    matchLabels: { app: {{ .Release.Name }} }
  template:
    metadata:
      labels: { app: {{ .Release.Name }} }
    spec:
      serviceAccountName: {{ .Release.Name }}
      containers:
        - name: app
          image: "{{ .Values.image.repository }}:{{ .Values.image.tag }}"
          envFrom: [{ configMapRef: { name: {{ .Release.Name }} } }]
          ports: [{ name: http, containerPort: 8080 }]
          readinessProbe: { httpGet: { path: /ready, port: http } }
          resources: {{- toYaml .Values.resources | nindent 12 }}`,
  ),
  'service.yaml': object(
    'v1',
    'Service',
    'spec:\n  selector: { app: {{ .Release.Name }} }\n  ports: [{ port: 80, targetPort: http }]',
  ),
  'service-account.yaml': object('v1', 'ServiceAccount', 'automountServiceAccountToken: false'),
  'settings.yaml': object('v1', 'ConfigMap', 'data:\n  ENVIRONMENT: {{ .Values.environment | quote }}'),
  'autoscaler.yaml': object(
    'autoscaling/v2',
    'HorizontalPodAutoscaler',
    'spec:\n  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: {{ .Release.Name }} }\n  maxReplicas: {{ .Values.replicas }}',
  ),
  'budget.yaml': object(
    'policy/v1',
    'PodDisruptionBudget',
    'spec:\n  minAvailable: 1\n  selector:\n    matchLabels: { app: {{ .Release.Name }} }',
  ),
  'identity.yaml': object(
    'managedidentity.azure.com/v1api20230131',
    'UserAssignedIdentity',
    'spec:\n  location: {{ .Values.location }}\n  owner: { name: {{ .Release.Namespace }} }',
  ),
  'storage.yaml': object(
    'storage.azure.com/v1api20230101',
    'StorageAccount',
    `spec:
  azureName: {{ printf "%s%s" .Release.Name .Values.environment | replace "-" "" | trunc 24 }}
  location: {{ .Values.location }}
  owner: { name: {{ .Release.Namespace }} }
  kind: StorageV2
  sku: { name: Standard_LRS }
  minimumTlsVersion: TLS1_2
  tags: { environment: {{ .Values.environment }} }`,
  ),
  'blobs.yaml': object(
    'storage.azure.com/v1api20230101',
    'StorageAccountsBlobService',
    'spec:\n  owner: { name: {{ .Release.Name }} }\n  deleteRetentionPolicy: { enabled: true, days: 7 }',
    '-blobs',
  ),
  'NOTES.txt': '{{ .Release.Name }} is installed.\n',
};

/** A workload of six objects, and three Azure resources. */
export function serviceChart(name: string) {
  return chartFiles(`charts/${name}`, TEMPLATES, {
    image: { repository: `registry.example.test/${name}`, tag: '1.0.0' },
    resources: { requests: { cpu: '100m', memory: '128Mi' } },
    location: 'westeurope',
    environment: 'any',
    replicas: 2,
  });
}
