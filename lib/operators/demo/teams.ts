import { ANNOTATIONS } from '../aso/keys';
import {
  armIdIn,
  regional,
  resource,
  resourceGroup,
  roleAssignment,
  waitingForOwner,
  type Blueprint,
} from './blueprint';

const DATABASE = 'dbforpostgresql/v1api20221201/FlexibleServersDatabase';

function storage(name: string, containers: string[], identity: string): Blueprint {
  const blobs = containers.map((container) =>
    resource('storage/v1api20230101/StorageAccountsBlobServicesContainer', `${name}-${container}`, {
      azureName: container,
    }),
  );
  return regional(
    'storage/v1api20230101/StorageAccount',
    name,
    { kind: 'StorageV2', sku: { name: 'Standard_ZRS' } },
    [
      resource('storage/v1api20230101/StorageAccountsBlobService', `${name}-blobs`, {}, blobs),
      roleAssignment(`${name}-reader`, identity),
    ],
  );
}

function postgres(name: string, databases: string[]): Blueprint {
  const spec = {
    version: '14',
    sku: { name: 'Standard_D4ds_v5', tier: 'GeneralPurpose' },
    administratorLogin: 'operator',
    administratorLoginPassword: { name: `${name}-admin`, key: 'password' },
  };
  const owned = databases.map((database) =>
    resource(DATABASE, `${name}-${database}`, { azureName: database }),
  );
  return regional('dbforpostgresql/v1api20221201/FlexibleServer', name, spec, owned);
}

function serviceBus(name: string): Blueprint {
  return regional('servicebus/v1api20211101/Namespace', name, { sku: { name: 'Standard' } }, [
    resource('servicebus/v1api20211101/NamespacesQueue', `${name}-commands`),
    resource('servicebus/v1api20211101/NamespacesTopic', `${name}-events`, {}, [
      resource('servicebus/v1api20211101/NamespacesTopicsSubscription', `${name}-audit`),
    ]),
  ]);
}

function identity(name: string, issuer: string): Blueprint {
  const spec = {
    audiences: ['api://AzureADTokenExchange'],
    issuer,
    subject: `system:serviceaccount:${name}:app`,
  };
  const operatorSpec = { configMaps: { principalId: { name, key: 'principalId' } } };
  return regional('managedidentity/v1api20230131/UserAssignedIdentity', name, { operatorSpec }, [
    resource('managedidentity/v1api20230131/FederatedIdentityCredential', `${name}-workload`, spec),
  ]);
}

function environment(
  team: string,
  stage: string,
  extras: Blueprint[] = [],
  issuer = 'https://oidc.example/aks',
): Blueprint {
  const name = `${team}-${stage}`;
  const group = resourceGroup(`rg-${name}`, [
    identity(name, issuer),
    postgres(`${name}-db`, ['app', 'reports']),
    storage(`${team}${stage}`, ['uploads', 'exports', 'backups'], name),
    serviceBus(`${name}-bus`),
    ...extras,
  ]);
  return { ...group, chart: 'team-environment-1.4.2' };
}

const basketCache = regional(
  'cache/v1api20230701/RedisEnterprise',
  'checkout-baskets',
  { sku: { name: 'Enterprise_E10', capacity: 2 } },
  [
    resource('cache/v1api20230701/RedisEnterpriseDatabase', 'checkout-baskets-default', {
      azureName: 'default',
    }),
  ],
);

const legacyLedger = regional(
  'dbformariadb/v1api20180601/Server',
  'ledger-legacy',
  {
    properties: {
      default: {
        createMode: 'Default',
        administratorLogin: 'ledger',
        administratorLoginPassword: { name: 'ledger', key: 'password' },
      },
    },
  },
  [resource('dbformariadb/v1api20180601/Database', 'ledger')],
);

const storefront = regional('web/v1api20220301/Site', 'storefront', {
  siteConfig: { appSettings: [{ name: 'SEARCH_KEY', value: 'invented-for-the-demo' }] },
});

const trial = postgres('search-trial-db', ['vectors']);
const failedTrial: Blueprint = {
  ...trial,
  children: trial.children.map(waitingForOwner),
  trouble: {
    severity: 'Error',
    reason: 'SkuNotAvailable',
    message:
      'The size is not offered in this region.\nRESPONSE 409: 409 Conflict\nERROR CODE: SkuNotAvailable',
  },
};

/** The platform team's, named here only to be an owner. */
const sharedGroup: Blueprint = {
  ...regional('resources/v1api20200601/ResourceGroup', 'shared-hub', { azureName: 'rg-network' }),
  annotations: { [ANNOTATIONS.reconcilePolicy]: 'skip' },
};

/** By namespace. */
export const TEAMS: Record<string, Blueprint[]> = {
  catalog: [environment('catalog', 'prod')],
  checkout: [environment('checkout', 'prod', [basketCache, storefront]), environment('checkout', 'test')],
  payments: [
    environment('payments', 'prod', [legacyLedger]),
    environment('payments', 'test', [], 'oidc.example/aks'),
    roleAssignment('payments-auditors', 'auditors', { owner: { armId: armIdIn('RG-PAYMENTS-PROD') } }),
    waitingForOwner(resource(DATABASE, 'refunds', { owner: { name: 'payments-old-db' } })),
  ],
  search: [environment('search', 'prod'), environment('search', 'test', [failedTrial])],
  shipping: [
    environment('shipping', 'prod'),
    environment('shipping', 'test'),
    sharedGroup,
    roleAssignment('shipping-secrets-user', 'shipping-prod', {
      owner: { group: 'keyvault.azure.com', kind: 'Vault', name: 'shipping' },
    }),
  ],
};
