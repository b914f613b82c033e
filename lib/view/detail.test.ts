import { describe, expect, it } from 'vitest';
import { inventoryOf } from '../../test/support/clusters';
import {
  inGroup,
  managedCluster,
  manifest,
  PASSWORD,
  POLICY,
  resourceGroup,
  roleAssignment,
  storageAccount,
  SUBSCRIPTION,
  windowsProfile,
  type Manifest,
} from '../../test/support/fixtures';
import { manifestInventory } from '../../test/support/reports';
import { detailIn } from '../../test/support/views';

function detailOf(name: string, objects: Manifest[]) {
  const inventory = inventoryOf({ release: 'v2.7.0', objects });
  return detailIn(inventory, inventory.resources.find((resource) => resource.name === name)!.id);
}

const withArmId = (armId: string) => ({ annotations: { 'serviceoperator.azure.com/resource-id': armId } });
const subscription = { armId: SUBSCRIPTION };

describe('a snippet', () => {
  it.each([
    [
      'field-retyped',
      managedCluster('v1api20231001', windowsProfile()),
      'spec:\n  windowsProfile:\n    adminPassword: <masked>\n',
      'spec:\n  windowsProfile:\n    adminPassword:\n      name: <a Secret in this namespace>\n      key: <its key>\n',
    ],
    [
      'version-removed',
      managedCluster('v1api20231001'),
      'apiVersion: containerservice.azure.com/v1api20231001\nkind: ManagedCluster\n',
      'apiVersion: containerservice.azure.com/v1api20240901\nkind: ManagedCluster\n',
    ],
    [
      'field-removed',
      roleAssignment('role', subscription, { delegatedManagedIdentityResourceId: SUBSCRIPTION }),
      `spec:\n  delegatedManagedIdentityResourceId: ${SUBSCRIPTION}\n`,
      `spec:\n  delegatedManagedIdentityResourceReference:\n    armId: ${SUBSCRIPTION}\n`,
    ],
    [
      'field-removed',
      inGroup('compute/v1api20200930/Snapshot', 'disk', {
        creationData: { createOption: 'Empty' },
        diskState: 'Reserved',
      }),
      'spec:\n  diskState: Reserved\n',
      'spec: # the other fields\n',
    ],
  ])('for %s shows the field as it is and as it must be', (rule, object, before, after) => {
    const detail = detailOf(object.metadata.name, [object]);
    expect(detail.findings.find((finding) => finding.rule === rule)!.snippet).toEqual({ before, after });
    expect(JSON.stringify(detail)).not.toContain(PASSWORD);
  });

  it('never suggests another azureName, which would be another resource', () => {
    const inventory = manifestInventory(
      inGroup('eventhub/v1api20211101/Namespace', 'bus', { azureName: 'not a name' }),
    );
    const { findings } = detailIn(inventory, inventory.resources[0].id, { from: 'v2.2.0' });
    expect(findings.filter(({ path }) => path === 'spec.azureName')).toMatchObject([{ snippet: null }]);
  });
});

describe('the panel', () => {
  const IDENTITY_ID = `${SUBSCRIPTION}/resourceGroups/rg/providers/Microsoft.ManagedIdentity/userAssignedIdentities/app`;
  const identity = { group: 'managedidentity.azure.com', kind: 'UserAssignedIdentity', name: 'app' };
  const operatorSpec = { configMaps: { principalId: { name: 'ids', key: 'principalId' } } };
  const usingIdentity = (reference: object) => ({
    identity: { type: 'UserAssigned', userAssignedIdentities: [{ reference }] },
  });
  const objects = [
    resourceGroup(),
    inGroup(
      'managedidentity/v1api20230131/UserAssignedIdentity',
      'app',
      { operatorSpec },
      withArmId(IDENTITY_ID),
    ),
    storageAccount('files', usingIdentity(identity), { annotations: { [POLICY]: 'skip' } }),
    storageAccount('logs', usingIdentity({ armId: IDENTITY_ID.toUpperCase() })),
    storageAccount('elsewhere', usingIdentity(identity), { namespace: 'other' }),
    roleAssignment('role', subscription, { principalIdFromConfig: { name: 'ids', key: 'principalId' } }),
    manifest('storage/v1api20230101/StorageAccountsBlobService', 'blobs', { owner: { name: 'files' } }),
  ];

  it('lists references by name, by ARM ID and through an export, and no owner among them', () => {
    const brief = (name: string, way: 'in' | 'out') =>
      detailOf(name, objects).references[way].items.map(({ path, node }) => `${path} ${node?.name ?? null}`);
    const path = 'spec.identity.userAssignedIdentities[0].reference';
    expect(brief('app', 'in')).toEqual([`${path} files`, `${path} logs`, 'spec.principalIdFromConfig role']);
    expect(brief('role', 'out')).toEqual([
      'spec.roleDefinitionReference null',
      'spec.principalIdFromConfig app',
    ]);
    expect([brief('elsewhere', 'out'), brief('blobs', 'out'), brief('rg', 'in')]).toEqual([
      [`${path} null`],
      [],
      [],
    ]);
  });

  it('gives the owner chain, and a policy that a child does not inherit', () => {
    const { owners, policy } = detailOf('blobs', objects);
    expect(owners.items.map(({ name }) => name)).toEqual(['files', 'rg']);
    expect([policy, detailOf('files', objects).policy]).toEqual([
      { value: 'manage', from: 'default' },
      { value: 'skip', from: 'object' },
    ]);
  });

  it.each([
    [
      `${SUBSCRIPTION}/resourceGroups/a b#d`,
      `https://portal.azure.com/#@/resource${SUBSCRIPTION}/resourceGroups/a%20b%23d`,
    ],
    ['javascript:alert(1)', null],
    ['/subscriptions/\ud800', null],
  ])('links %j to the portal as %s', (armId, url) => {
    expect(detailOf('rg', [resourceGroup('rg', withArmId(armId))]).portalUrl).toBe(url);
  });
});
