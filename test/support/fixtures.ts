import { loadOperators } from '../../lib/cli/operators';

export const operators = loadOperators();
export const { catalogue } = operators[0];

export interface Manifest {
  apiVersion: string;
  kind: string;
  metadata: { name: string; namespace?: string; [field: string]: unknown };
  spec?: Record<string, unknown>;
  [field: string]: unknown;
}

export const SUBSCRIPTION = '/subscriptions/00000000-0000-0000-0000-000000000001';
export const PASSWORD = 'planted-Pa55-7f3a9c';
export const POLICY = 'serviceoperator.azure.com/reconcile-policy';
export const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

/** `type` reads `storage/v1api20230101/StorageAccount`. */
export function manifest(type: string, name: string, spec: object = {}, metadata: object = {}): Manifest {
  const [service, version, kind] = type.split('/');
  return {
    apiVersion: `${service}.azure.com/${version}`,
    kind,
    metadata: { name, namespace: 'default', ...metadata },
    spec: { ...spec },
  };
}

export function resourceGroup(name = 'rg', metadata = {}, version = 'v1api20200601') {
  return manifest(`resources/${version}/ResourceGroup`, name, { location: 'westeurope' }, metadata);
}

export function inGroup(type: string, name: string, spec = {}, metadata = {}) {
  return manifest(type, name, { location: 'westeurope', owner: { name: 'rg' }, ...spec }, metadata);
}

export function managedCluster(version: string, spec = {}, name = 'aks', metadata = {}) {
  return inGroup(`containerservice/${version}/ManagedCluster`, name, spec, metadata);
}

export function storageAccount(name = 'files', spec = {}, metadata = {}) {
  return inGroup(
    'storage/v1api20230101/StorageAccount',
    name,
    { kind: 'StorageV2', sku: { name: 'Standard_LRS' }, ...spec },
    metadata,
  );
}

export function roleAssignment(name: string, owner: object, spec = {}, metadata = {}) {
  const roleDefinitionReference = {
    armId: `${SUBSCRIPTION}/providers/Microsoft.Authorization/roleDefinitions/reader`,
  };
  return manifest(
    'authorization/v1api20220401/RoleAssignment',
    name,
    { owner, roleDefinitionReference, ...spec },
    metadata,
  );
}

export function windowsProfile(adminPassword: unknown = PASSWORD) {
  return { windowsProfile: { adminUsername: 'azureuser', adminPassword } };
}

/** As `kubectl apply` sends it. */
export function applied(object: Manifest, lastApplied = object): Manifest {
  return {
    ...object,
    metadata: { ...object.metadata, annotations: { [LAST_APPLIED]: JSON.stringify(lastApplied) } },
  };
}

export function operatorDeployment(namespace: string, image: string, labels = {}, container = {}): Manifest {
  const selected = { 'control-plane': 'controller-manager' };
  const containers = [
    { name: 'kube-rbac-proxy', image: 'proxy:v2.99.0' },
    { name: 'manager', image, ...container },
  ];
  return {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { name: 'azureserviceoperator-controller-manager', namespace, labels },
    spec: {
      selector: { matchLabels: selected },
      template: { metadata: { labels: selected }, spec: { containers } },
    },
  };
}
