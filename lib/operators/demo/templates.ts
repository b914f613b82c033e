import type { Catalogue } from '../../catalogue/catalogue';
import type { Inventory } from '../../model/inventory';
import { describeInstallation, readDeployment } from '../template/deployment';
import {
  API_VERSION,
  CHART,
  DEPLOYMENT_NAME,
  INSTANCE,
  MARKS,
  OPERATOR_NAME,
  TEMPLATE,
} from '../template/keys';
import { readLive } from '../template/read-resource';
import { REGION, regional, resourceGroup, type Blueprint } from './blueprint';

const namespace = 'team-sandbox';
const labels = { [MARKS.instanceName]: 'forecasts', [MARKS.instanceNamespace]: namespace };

const BODY = `apiVersion: resources.azure.com/v1api20200601
kind: ResourceGroup
metadata:
  name: rg-{{ .instance.name }}
spec:
  location: {{ .parameters.region }}
---
apiVersion: storage.azure.com/v1api20230101
kind: StorageAccount
metadata:
  name: st{{ .instance.name }}
  annotations:
    ${MARKS.deletionPolicy}: Orphan
spec:
  owner:
    name: rg-{{ .instance.name }}
  location: {{ .parameters.region }}
  kind: StorageV2
  sku:
    name: Standard_LRS
  {{- if .parameters.isArchive }}
  accessTier: {{ .parameters.storage.tier | default "Cool" }}
  {{- end }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .instance.name }}-storage
`;

const account: Blueprint = {
  ...regional('storage/v1api20230101/StorageAccount', 'stforecasts', {
    kind: 'StorageV2',
    sku: { name: 'Standard_LRS' },
  }),
  labels,
  annotations: { [MARKS.deletionPolicy]: 'Orphan' },
};

const group: Blueprint = { ...resourceGroup('rg-forecasts', [account]), labels };

export const RENDERED: Record<string, Blueprint[]> = { [namespace]: [group] };

const template = {
  metadata: { namespace, name: 'sandbox' },
  spec: {
    gotemplate: BODY,
    parameters: [
      { name: 'region', value: REGION },
      { name: 'isArchive', type: 'bool', value: false },
      { name: 'storage', type: 'object' },
    ],
  },
  status: { phase: 'Valid' },
};

const instance = {
  metadata: { namespace, name: 'forecasts' },
  spec: { templateRef: { name: 'sandbox' } },
  status: {
    phase: 'Ready',
    renderedResources: [
      ...[group, account].map(({ type, name }) => {
        const [service, version, kind] = type.split('/');
        return { apiVersion: `${service}.azure.com/${version}`, kind, namespace, name };
      }),
      { apiVersion: 'v1', kind: 'ConfigMap', namespace, name: 'forecasts-storage' },
    ],
  },
};

const deployment = {
  metadata: { namespace: 'template-operator-system', name: DEPLOYMENT_NAME },
  spec: { template: { spec: { containers: [{ name: 'manager', image: `${CHART}:v0.0.6` }] } } },
};

/** A Template and its instance, on a release that ignores Orphan. */
export function demoTemplates(
  source: string,
  catalogue: Catalogue,
): Pick<Inventory, 'resources' | 'installations' | 'kubeVersion'> {
  const listing = { version: API_VERSION, served: [API_VERSION] };
  return {
    resources: [
      ...readLive(template, { source, listing, ...TEMPLATE }, catalogue),
      ...readLive(instance, { source, listing, ...INSTANCE }, catalogue),
    ],
    installations: { [OPERATOR_NAME]: describeInstallation([readDeployment(deployment)]) },
    kubeVersion: 'v1.32.4',
  };
}
