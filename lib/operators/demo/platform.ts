import type { ManagingObject } from '../../model/inventory';
import { armIdIn, regional, resource, resourceGroup, roleAssignment, type Blueprint } from './blueprint';

const FLUX = 'kustomize.toolkit.fluxcd.io';
const BUILD_AGENTS = { namespace: 'flux-system', name: 'build-agents' };

export const SUSPENDED: ManagingObject = {
  producer: { tool: 'flux', group: FLUX, kind: 'Kustomization', ...BUILD_AGENTS },
  plural: 'kustomizations',
  namespace: BUILD_AGENTS.namespace,
  switchState: 'suspended',
  managedBy: [],
};

function subnets(network: string, prefix: string, names: string[]): Blueprint[] {
  return names.map((name, index) =>
    resource('network/v1api20201101/VirtualNetworksSubnet', `${network}-${name}`, {
      addressPrefix: `${prefix}.${index}.0/24`,
    }),
  );
}

function network(name: string, prefix: string, subnetNames: string[]): Blueprint {
  const spec = { addressSpace: { addressPrefixes: [`${prefix}.0.0/16`] } };
  return regional('network/v1api20201101/VirtualNetwork', name, spec, subnets(name, prefix, subnetNames));
}

function privateZone(service: string): Blueprint {
  const virtualNetwork = { reference: { group: 'network.azure.com', kind: 'VirtualNetwork', name: 'hub' } };
  return resource(
    'network/v1api20180901/PrivateDnsZone',
    `${service}-zone`,
    { location: 'global', azureName: `${service}.internal.example` },
    [
      resource('network/v1api20200601/PrivateDnsZonesVirtualNetworkLink', `${service}-hub-link`, {
        location: 'global',
        virtualNetwork,
      }),
    ],
  );
}

function cluster(
  name: string,
  version: string,
  spec: object,
  pools: string[],
  others: Blueprint[] = [],
): Blueprint {
  const agentPools = pools.map((pool) =>
    resource(`containerservice/${version}/ManagedClustersAgentPool`, `${name}-${pool}`, {
      azureName: pool,
      count: 3,
      vmSize: 'Standard_D8s_v5',
    }),
  );
  const base = { dnsPrefix: name, kubernetesVersion: '1.29', identity: { type: 'SystemAssigned' } };
  const children = [...agentPools, ...others];
  return regional(`containerservice/${version}/ManagedCluster`, name, { ...base, ...spec }, children);
}

const securityRules = ['https', 'monitoring', 'vpn'].map((name, index) =>
  resource('network/v1api20201101/NetworkSecurityGroupsSecurityRule', `allow-${name}`, {
    access: 'Allow',
    direction: 'Inbound',
    protocol: 'Tcp',
    priority: 100 + index,
  }),
);

export const PLATFORM: Blueprint[] = [
  resourceGroup('rg-compute', [
    cluster(
      'aks-prod',
      'v1api20231001',
      { windowsProfile: { adminUsername: 'azureuser', adminPassword: 'invented-for-the-demo' } },
      ['general', 'win'],
      [roleAssignment('aks-prod-readers', 'platform-identity')],
    ),
    cluster('aks-staging', 'v1api20230201', {}, ['general']),
    regional('containerregistry/v1api20210901/Registry', 'platformimages', { sku: { name: 'Premium' } }, [
      roleAssignment('registry-pull', 'platform-identity'),
    ]),
    {
      ...regional('compute/v1api20200930/Snapshot', 'build-cache', {
        creationData: { createOption: 'Empty' },
        diskState: 'Unattached',
      }),
      labels: { [`${FLUX}/name`]: BUILD_AGENTS.name, [`${FLUX}/namespace`]: BUILD_AGENTS.namespace },
    },
    regional('operationalinsights/v1api20210601/Workspace', 'platform-logs', { retentionInDays: 90 }),
  ]),
  resourceGroup('rg-network', [
    network('hub', '10.0', ['gateway', 'firewall', 'bastion', 'endpoints']),
    network('spoke', '10.1', ['nodes', 'pods', 'databases', 'ingress']),
    regional('network/v1api20201101/VirtualNetworkGateway', 'office-vpn', {
      gatewayType: 'Vpn',
      vpnClientConfiguration: {
        radiusServerAddress: '10.0.3.4',
        radiusServerSecret: 'invented-for-the-demo',
      },
    }),
    regional('network/v1api20201101/NetworkSecurityGroup', 'nodes', {}, securityRules),
    regional('network/v1api20201101/RouteTable', 'egress', {}, [
      resource('network/v1api20201101/RouteTablesRoute', 'to-firewall', {
        addressPrefix: '0.0.0.0/0',
        nextHopType: 'VirtualAppliance',
        hasBgpOverride: false,
      }),
      resource('network/v1api20201101/RouteTablesRoute', 'to-office', {
        addressPrefix: '192.168.0.0/16',
        nextHopType: 'VirtualNetworkGateway',
      }),
    ]),
    ...['postgres', 'blob', 'vault'].map(privateZone),
  ]),
  ...subnets('partner', '10.9', ['transfer', 'api']).map((subnet) => ({
    ...subnet,
    spec: {
      ...subnet.spec,
      owner: { armId: armIdIn('rg-partners', 'Microsoft.Network/virtualNetworks/partner') },
    },
  })),
];
