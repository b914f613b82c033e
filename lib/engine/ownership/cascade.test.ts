import { describe, expect, it } from 'vitest';
import { claimed, inventoryOf, type TestCluster } from '../../../test/support/clusters';
import { kindOf } from '../../../test/support/crds';
import {
  manifest,
  POLICY,
  resourceGroup,
  roleAssignment,
  storageAccount,
  SUBSCRIPTION,
  type Manifest,
} from '../../../test/support/fixtures';
import { detailIn } from '../../../test/support/views';

const GROUP_ID = `${SUBSCRIPTION}/resourceGroups/rg`;
const ACCOUNT_ID = `${GROUP_ID}/providers/Microsoft.Storage/storageAccounts/files`;
const ROLE = { group: 'authorization.azure.com', kind: 'RoleAssignment' };
const annotated = (policy?: string, armId?: string) => ({
  annotations: { [POLICY]: policy, 'serviceoperator.azure.com/resource-id': armId },
});

function cascadeOf(objects: Manifest[], more: Partial<TestCluster> = {}) {
  const inventory = inventoryOf({ release: 'v2.14.0', objects, ...more });
  return detailIn(inventory, inventory.resources[0].id).reach!;
}

const fates = (objects: Manifest[]) =>
  Object.fromEntries(
    cascadeOf(objects).resources.map(({ name, collected, azure }) => [
      name,
      `${collected ? 'collected' : 'stays'}, ${azure}`,
    ]),
  );

function cluster(groupPolicy?: string) {
  const group = claimed(resourceGroup('rg', annotated(groupPolicy, GROUP_ID)));
  const files = claimed(storageAccount('files', {}, annotated('skip')), group);
  return [
    group,
    files,
    claimed(
      manifest('storage/v1api20230101/StorageAccountsBlobService', 'blobs', { owner: { name: 'files' } }),
      files,
    ),
    claimed(storageAccount('by-id', { owner: { armId: GROUP_ID.toUpperCase() } }, annotated('skip'))),
    claimed(
      roleAssignment('deep-by-id', { armId: `${GROUP_ID}/providers/Microsoft.KeyVault/vaults/unmanaged` }),
    ),
    claimed(roleAssignment('next-door', { armId: `${GROUP_ID}2` })),
    storageAccount('unclaimed'),
  ];
}

describe('a cascading delete', () => {
  it("goes by each object's own policy, since none is inherited", () => {
    expect(fates(cluster('skip'))).toEqual({
      rg: 'collected, kept',
      files: 'collected, kept',
      blobs: 'collected, deleted',
    });
  });

  it('takes all that lies in a managed parent, whatever its policy and however it names its owner', () => {
    expect(fates(cluster())).toEqual({
      rg: 'collected, deleted',
      files: 'collected, with-parent',
      blobs: 'collected, deleted',
      'by-id': 'stays, with-parent',
      'deep-by-id': 'stays, with-parent',
      unclaimed: 'stays, with-parent',
    });
  });

  it.each([
    ['a resource group that is not Ready', resourceGroup('rg'), GROUP_ID, true],
    [
      'one in a subscription that is a variable',
      resourceGroup('rg'),
      '/subscriptions/${SUB}/resourceGroups/RG',
      true,
    ],
    ['an account whose group was not read', storageAccount('files'), ACCOUNT_ID, true],
    ['another group', resourceGroup('rg2'), GROUP_ID, false],
    ['another account', storageAccount('logs'), ACCOUNT_ID, false],
    [
      'a namesake in another subscription',
      resourceGroup('rg', annotated(undefined, '/subscriptions/0/resourceGroups/rg')),
      GROUP_ID,
      false,
    ],
  ])(
    'counts what owner.armId puts in %s, with its children, by the path that is implied',
    (_, top, armId, isInside) => {
      const child = { group: 'authorization.azure.com', kind: 'RoleAssignment', name: 'by-id' };
      const reached = fates([top, roleAssignment('by-id', { armId }), roleAssignment('under-it', child)]);
      const fate = isInside ? 'stays, with-parent' : undefined;
      expect([reached['by-id'], reached['under-it']]).toEqual([fate, fate]);
    },
  );

  it.each([
    [storageAccount(), {}, []],
    [resourceGroup(), {}, ['resource-group']],
    [storageAccount(), { namespaces: ['default'] }, ['other-namespaces']],
    [storageAccount('kept', {}, annotated('skip')), { namespaces: ['default'] }, []],
    [storageAccount(), { unread: [{ ...ROLE, namespace: 'elsewhere' }] }, ['other-namespaces']],
    [
      storageAccount(),
      { gaps: [{ reason: 'crds-unreadable' as const, subject: '', message: '' }] },
      ['cluster'],
    ],
  ])('says where there may be more (%#)', (object, inventory, unseen) => {
    const cascade = cascadeOf([object], { inventory });
    expect([cascade.unseen, cascade.summary.includes('perhaps more')]).toEqual([unseen, unseen.length > 0]);
  });

  it('spares an object until its last owner goes', () => {
    const [group, other] = [claimed(resourceGroup('rg', annotated('skip'))), claimed(resourceGroup('other'))];
    const files = claimed(storageAccount('files', {}, annotated('skip')), group);
    const objects = [
      group,
      other,
      files,
      claimed(storageAccount('shared'), group, other),
      claimed(storageAccount('twice'), group, files),
      claimed(storageAccount('widowed'), group, resourceGroup('gone')),
    ];
    expect(Object.keys(fates(objects)).sort()).toEqual(['files', 'rg', 'twice', 'widowed']);
  });

  it('follows a link to an exported Secret', () => {
    const files = claimed(
      storageAccount('files', { operatorSpec: { secrets: { key1: { name: 'keys', key: 'a' } } } }),
    );
    const secret = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'keys' } };
    expect(Object.keys(fates([files, claimed(resourceGroup('tied'), secret)]))).toEqual(['files', 'tied']);
  });

  it('names each exported Secret and ConfigMap once', () => {
    const operatorSpec = {
      secrets: { key1: { name: 'keys', key: 'a' }, key2: { name: 'keys', key: 'b' } },
      configMaps: { blobEndpoint: { name: 'endpoints', key: 'blob' } },
      secretExpressions: [{ name: 'connection', key: 'url', value: 'self.status.id' }],
    };
    expect(cascadeOf([storageAccount('files', { operatorSpec })]).resources[0].exports).toEqual([
      { kind: 'Secret', name: 'keys' },
      { kind: 'Secret', name: 'connection' },
      { kind: 'ConfigMap', name: 'endpoints' },
    ]);
  });

  it.each([
    ['storage/StorageAccountsBlobService', null, true],
    ['authorization/RoleAssignment', 'default', true],
    ['authorization/RoleAssignment', 'elsewhere', false],
    ['keyvault/Vault', null, false],
  ])('says whether an unread %s in %s could hold more', (type, namespace, expected) => {
    const { group, kind } = kindOf(type);
    expect(
      cascadeOf([storageAccount()], { inventory: { unread: [{ group, kind, namespace }] } }).unread,
    ).toEqual(expected ? [`${kind}.${group}`] : []);
  });
});
