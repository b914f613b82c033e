import { regional, resource, resourceGroup, roleAssignment } from '../../lib/operators/demo/blueprint';
import { PASSWORD } from '../../test/support/fixtures';

export function several<Item>(amount: number, make: (index: number) => Item) {
  return Array.from({ length: amount }, (_, index) => make(index));
}

const reference = (group: string, kind: string, name: string) => ({ reference: { group, kind, name } });

function network(team: string, isOld: boolean) {
  const subnets = several(6, (index) =>
    resource('network/v1api20201101/VirtualNetworksSubnet', `${team}-subnet-${index}`, {
      addressPrefix: `10.0.${index}.0/24`,
      networkSecurityGroup: reference('network.azure.com', 'NetworkSecurityGroup', `${team}-nsg`),
      serviceEndpoints: [{ service: 'Microsoft.Storage' }, { service: 'Microsoft.KeyVault' }],
    }),
  );
  const rules = several(8, (index) =>
    resource('network/v1api20201101/NetworkSecurityGroupsSecurityRule', `${team}-allow-${index}`, {
      access: 'Allow',
      direction: 'Inbound',
      protocol: 'Tcp',
      priority: 100 + index,
      sourceAddressPrefix: 'VirtualNetwork',
      sourcePortRange: '*',
      destinationAddressPrefix: `10.0.${index}.0/24`,
      destinationPortRange: '443',
    }),
  );
  const routes = several(2, (index) =>
    resource('network/v1api20201101/RouteTablesRoute', `${team}-route-${index}`, {
      addressPrefix: `192.168.${index}.0/24`,
      nextHopType: 'VirtualAppliance',
      nextHopIpAddress: '10.0.0.4',
      ...(isOld && index === 0 && { hasBgpOverride: false }),
    }),
  );
  const addresses = several(15, (index) =>
    resource('network/v1api20180501/DnsZonesARecord', `${team}-host-${index}`, {
      TTL: 300,
      ARecords: [{ ipv4Address: `10.0.1.${index + 4}` }],
    }),
  );
  const aliases = several(3, (index) =>
    resource('network/v1api20180501/DnsZonesCNAMERecord', `${team}-alias-${index}`, {
      TTL: 3600,
      CNAMERecord: { cname: `host-${index}.${team}.example` },
    }),
  );
  const link = resource('network/v1api20200601/PrivateDnsZonesVirtualNetworkLink', `${team}-link`, {
    location: 'global',
    registrationEnabled: false,
    virtualNetwork: reference('network.azure.com', 'VirtualNetwork', `${team}-vnet`),
  });
  const addressSpace = { addressPrefixes: ['10.0.0.0/16'] };
  return [
    regional('network/v1api20201101/VirtualNetwork', `${team}-vnet`, { addressSpace }, subnets),
    regional('network/v1api20201101/NetworkSecurityGroup', `${team}-nsg`, {}, rules),
    regional('network/v1api20201101/RouteTable', `${team}-egress`, {}, routes),
    regional('network/v1api20201101/PublicIPAddress', `${team}-ingress`, {
      sku: { name: 'Standard' },
      publicIPAllocationMethod: 'Static',
    }),
    resource('network/v1api20180501/DnsZone', `${team}-zone`, { location: 'global' }, [
      ...addresses,
      ...aliases,
    ]),
    resource('network/v1api20180901/PrivateDnsZone', `${team}-private`, { location: 'global' }, [link]),
  ];
}

function compute(team: string, hasPassword: boolean) {
  const pools = several(3, (index) =>
    resource('containerservice/v1api20231001/ManagedClustersAgentPool', `${team}-pool-${index}`, {
      azureName: `pool${index}`,
      mode: 'User',
      osType: 'Linux',
      vmSize: 'Standard_D8s_v5',
      enableAutoScaling: true,
      minCount: 1,
      maxCount: 9,
      availabilityZones: ['1', '2', '3'],
      nodeLabels: { workload: `tier-${index}` },
    }),
  );
  const cluster = {
    dnsPrefix: team,
    kubernetesVersion: '1.29',
    identity: { type: 'SystemAssigned' },
    agentPoolProfiles: [{ name: 'system', mode: 'System', count: 3, vmSize: 'Standard_D4s_v5' }],
    networkProfile: { networkPlugin: 'azure', serviceCidr: '10.2.0.0/16', dnsServiceIP: '10.2.0.10' },
    oidcIssuerProfile: { enabled: true },
    ...(hasPassword && { windowsProfile: { adminUsername: 'azureuser', adminPassword: PASSWORD } }),
  };
  return [
    regional('containerservice/v1api20231001/ManagedCluster', `${team}-aks`, cluster, pools),
    regional('containerregistry/v1api20210901/Registry', `${team}images`, { sku: { name: 'Premium' } }),
    regional('operationalinsights/v1api20210601/Workspace', `${team}-logs`, { retentionInDays: 90 }),
    regional('insights/v1api20200202/Component', `${team}-traces`, { Application_Type: 'web', kind: 'web' }),
    regional('web/v1api20220301/Site', `${team}-site`, {
      httpsOnly: true,
      siteConfig: { appSettings: [{ name: 'SEARCH_KEY', value: PASSWORD }] },
    }),
  ];
}

function storage(team: string) {
  const containers = several(12, (index) =>
    resource('storage/v1api20230101/StorageAccountsBlobServicesContainer', `${team}-data-${index}`, {
      publicAccess: 'None',
    }),
  );
  const queues = several(2, (index) =>
    resource('storage/v1api20230101/StorageAccountsQueueServicesQueue', `${team}-jobs-${index}`),
  );
  const account = {
    kind: 'StorageV2',
    sku: { name: 'Standard_ZRS' },
    minimumTlsVersion: 'TLS1_2',
    networkAcls: { defaultAction: 'Deny', ipRules: [{ value: '203.0.113.0/24' }] },
    operatorSpec: { secrets: { key1: { name: `${team}-files`, key: 'key1' } } },
  };
  return regional('storage/v1api20230101/StorageAccount', `${team}files`, account, [
    resource('storage/v1api20230101/StorageAccountsBlobService', `${team}-blobs`, {}, containers),
    resource('storage/v1api20230101/StorageAccountsQueueService', `${team}-queues`, {}, queues),
    ...several(9, (index) => roleAssignment(`${team}-reader-${index}`, `${team}-app-${index % 3}`)),
  ]);
}

function databases(team: string) {
  const server = {
    version: '14',
    sku: { name: 'Standard_D4ds_v5', tier: 'GeneralPurpose' },
    storage: { storageSizeGB: 128 },
    administratorLogin: 'operator',
    administratorLoginPassword: { name: `${team}-db`, key: 'password' },
  };
  return [
    regional('dbforpostgresql/v1api20221201/FlexibleServer', `${team}-db`, server, [
      ...several(3, (index) =>
        resource('dbforpostgresql/v1api20221201/FlexibleServersDatabase', `${team}-db-${index}`, {
          charset: 'utf8',
        }),
      ),
      resource('dbforpostgresql/v1api20221201/FlexibleServersFirewallRule', `${team}-office`, {
        startIpAddress: '203.0.113.1',
        endIpAddress: '203.0.113.254',
      }),
      resource('dbforpostgresql/v1api20221201/FlexibleServersConfiguration', `${team}-connections`, {
        azureName: 'max_connections',
        source: 'user-override',
        value: '200',
      }),
    ]),
    regional('cache/v1api20230401/Redis', `${team}-cache`, {
      sku: { name: 'Premium', family: 'P', capacity: 1 },
      minimumTlsVersion: '1.2',
    }),
  ];
}

function messaging(team: string) {
  const audit = several(2, (index) =>
    resource('servicebus/v1api20211101/NamespacesTopicsSubscription', `${team}-audit-${index}`),
  );
  const readers = resource('eventhub/v1api20211101/NamespacesEventhubsConsumerGroup', `${team}-readers`);
  return [
    regional('servicebus/v1api20211101/Namespace', `${team}-bus`, { sku: { name: 'Standard' } }, [
      ...several(3, (index) =>
        resource('servicebus/v1api20211101/NamespacesQueue', `${team}-commands-${index}`, {
          lockDuration: 'PT1M',
          maxDeliveryCount: 10,
        }),
      ),
      resource('servicebus/v1api20211101/NamespacesTopic', `${team}-events`, {}, audit),
    ]),
    regional('eventhub/v1api20211101/Namespace', `${team}-hubs`, { sku: { name: 'Standard' } }, [
      resource('eventhub/v1api20211101/NamespacesEventhub', `${team}-clicks`, { partitionCount: 4 }, [
        readers,
      ]),
    ]),
  ];
}

function access(team: string) {
  const identities = several(3, (index) => {
    const name = `${team}-app-${index}`;
    const operatorSpec = { configMaps: { principalId: { name, key: 'principalId' } } };
    return regional('managedidentity/v1api20230131/UserAssignedIdentity', name, { operatorSpec }, [
      resource('managedidentity/v1api20230131/FederatedIdentityCredential', `${name}-workload`, {
        audiences: ['api://AzureADTokenExchange'],
        issuer: `https://oidc.example/${team}`,
        subject: `system:serviceaccount:${team}:app-${index}`,
      }),
    ]);
  });
  const properties = {
    tenantId: '00000000-0000-0000-0000-000000000002',
    sku: { family: 'A', name: 'standard' },
    enableRbacAuthorization: true,
  };
  return [...identities, regional('keyvault/v1api20230701/Vault', `${team}-vault`, { properties })];
}

export const TEAM_SIZE = 100;
export const KINDS = 40;

/** What one team runs. On an old release, its AKS versions, a route and at times a password block an upgrade. */
export function teamBlueprint(team: string, number: number, isOld: boolean) {
  return resourceGroup(`rg-${team}`, [
    ...network(team, isOld),
    ...compute(team, isOld && number % 10 === 0),
    storage(team),
    ...databases(team),
    ...messaging(team),
    ...access(team),
  ]);
}
