import { createInventory } from '../../lib/model/create-inventory';
import { demoInstallation } from '../../lib/operators/demo/installation';
import { formatSnapshot, takeSnapshot } from '../../lib/sources/snapshot/write';
import { catalogue, manifest, operators, SUBSCRIPTION, type Manifest } from './fixtures';
import { liveResource } from './reports';

const RELEASE = 'v2.7.0';
const TEAM_SIZE = 50;

const condition = (isReady: boolean, reason: string) => ({
  conditions: [{ type: 'Ready', status: isReady ? 'True' : 'False', severity: 'Warning', reason }],
});

function placed(
  type: string,
  name: string,
  namespace: string,
  spec: object,
  status = condition(true, 'Succeeded'),
) {
  const armId = `${SUBSCRIPTION}/resourceGroups/rg-${namespace}${type.endsWith('Group') ? '' : `/providers/Example/things/${name}`}`;
  const metadata = {
    name,
    namespace,
    uid: `${namespace}-${name}`,
    labels: { 'helm.sh/chart': `${type.split('/')[0]}-1.4.0` },
    annotations: { 'serviceoperator.azure.com/resource-id': armId },
  };
  return {
    ...manifest(type, name, { azureName: name.replaceAll('-', ''), ...spec }),
    metadata,
    status,
  } as Manifest;
}

/** A resource group, an AKS cluster at a version that goes with its pools, and a storage account with its containers. */
function team(number: number) {
  const namespace = `team-${String(number).padStart(4, '0')}`;
  const under = (name: string) => ({ owner: { name } });
  const isWell = number % 7 !== 3;
  const waiting = condition(isWell, isWell ? 'Succeeded' : 'WaitingForOwner');
  return [
    placed('resources/v1api20200601/ResourceGroup', `rg-${namespace}`, namespace, { location: 'westeurope' }),
    placed('containerservice/v1api20231001/ManagedCluster', 'aks', namespace, {
      ...under(`rg-${namespace}`),
      location: 'westeurope',
    }),
    ...[1, 2, 3].map((pool) =>
      placed(
        'containerservice/v1api20231001/ManagedClustersAgentPool',
        `pool-${pool}`,
        namespace,
        under('aks'),
      ),
    ),
    placed(
      'storage/v1api20230101/StorageAccount',
      'files',
      namespace,
      {
        ...under(`rg-${namespace}`),
        location: 'westeurope',
        kind: 'StorageV2',
        sku: { name: 'Standard_LRS' },
      },
      condition(isWell, isWell ? 'Succeeded' : 'QuotaExceeded'),
    ),
    placed('storage/v1api20230101/StorageAccountsBlobService', 'blobs', namespace, under('files'), waiting),
    ...Array.from({ length: TEAM_SIZE - 7 }, (_, index) =>
      placed(
        'storage/v1api20230101/StorageAccountsBlobServicesContainer',
        `data-${index}`,
        namespace,
        under('blobs'),
        waiting,
      ),
    ),
  ];
}

/** `size` is a multiple of 500. A tenth of the resources stand under one DNS zone, and a twelfth block the upgrade. */
function largeInventory(size: number) {
  const records = Array.from({ length: size / 10 }, (_, index) =>
    placed('network/v1api20180501/DnsZonesARecord', `host-${String(index).padStart(5, '0')}`, 'dns', {
      owner: { name: 'zone' },
    }),
  );
  const zone = [
    placed('resources/v1api20200601/ResourceGroup', 'rg-dns', 'dns', { location: 'westeurope' }),
    placed('network/v1api20180501/DnsZone', 'zone', 'dns', { owner: { name: 'rg-dns' }, location: 'global' }),
  ];
  const teams = Array.from({ length: (size - records.length) / TEAM_SIZE }, (_, number) =>
    team(number),
  ).flat();
  const resources = [...zone, ...records, ...teams]
    .slice(0, size)
    .map((object) => liveResource(object, RELEASE));
  const access = { kubeconfig: null, context: 'large' };
  return createInventory({
    name: 'test',
    type: 'cluster',
    access,
    resources,
    installations: { aso: demoInstallation(resources, catalogue) },
  });
}

export function largeSnapshot(size: number) {
  return formatSnapshot(takeSnapshot([largeInventory(size)], operators));
}
