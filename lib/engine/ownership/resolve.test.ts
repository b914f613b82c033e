import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  manifest,
  operators,
  resourceGroup,
  roleAssignment,
  storageAccount,
  SUBSCRIPTION,
} from '../../../test/support/fixtures';
import { liveReport, manifestReport, named } from '../../../test/support/reports';
import { createInventory } from '../../model/create-inventory';
import { checkText } from '../../sources/files';
import { buildReport } from '../report/build';

const ON_2_7 = { from: 'v2.7.0' };
const GROUP_ID = `${SUBSCRIPTION}/resourceGroups/rg`;

const ready = (status: string) => ({ conditions: [{ type: 'Ready', status }] });
const blobService = manifest('storage/v1api20230101/StorageAccountsBlobService', 'blobs', {
  owner: { name: 'files' },
});

describe('an owner by name', () => {
  it.each([
    ['found', [{ ...resourceGroup(), status: ready('True') }], [], { state: 'found', ready: true }],
    [
      'found but unready',
      [{ ...resourceGroup(), status: ready('False') }],
      [],
      { state: 'found', ready: false },
    ],
    [
      'missing when it is in another namespace',
      [resourceGroup('rg', { namespace: 'other' })],
      [],
      { state: 'missing' },
    ],
    ['missing when only another kind has the name', [storageAccount('rg')], [], { state: 'missing' }],
    ['unreadable when its kind is', [], [null], { state: 'unreadable' }],
    ['missing when its kind is unreadable elsewhere', [], ['other'], { state: 'missing' }],
  ])('is %s', (_, others, unreadIn, owner) => {
    const unread = unreadIn.map((namespace) => ({
      group: 'resources.azure.com',
      kind: 'ResourceGroup',
      namespace,
    }));
    const report = liveReport([storageAccount(), ...others], ON_2_7, { unread });
    expect(named(report, 'files').owner).toMatchObject(owner);
    expect(report.verdict).toBe('ready');
  });

  it('is of any kind for an extension resource, told apart by group', () => {
    const namespaces = ['eventhub', 'servicebus'].map((group) =>
      manifest(`${group}/v1api20211101/Namespace`, 'messages'),
    );
    const report = liveReport(
      [
        ...namespaces,
        roleAssignment('reader', { group: 'servicebus.azure.com', kind: 'Namespace', name: 'messages' }),
      ],
      ON_2_7,
    );
    expect(report.resources.find(({ id }) => id === named(report, 'reader').parent)?.group).toBe(
      'servicebus.azure.com',
    );
  });

  it('is the one in the nearest file where overlays repeat a name', () => {
    const files = {
      'dev/rg.yaml': resourceGroup(),
      'prod/rg.yaml': resourceGroup(),
      'prod/data/files.yaml': storageAccount(),
    };
    const resources = Object.entries(files).flatMap(
      ([file, object]) => checkText(JSON.stringify(object), file, operators).resources,
    );
    const report = buildReport(
      [createInventory({ name: 'manifests', type: 'manifests', resources })],
      {},
      operators,
    );
    expect(report.resources.find(({ id }) => id === named(report, 'files').parent)?.location?.file).toBe(
      'prod/rg.yaml',
    );
  });
});

describe('an owner by ARM ID', () => {
  const group = resourceGroup('rg', {
    namespace: 'platform',
    annotations: { 'serviceoperator.azure.com/resource-id': GROUP_ID },
  });

  it('is the managed resource with that ID, in any letter case and namespace', () => {
    const report = liveReport(
      [group, storageAccount('files', { owner: { armId: GROUP_ID.toUpperCase() } })],
      ON_2_7,
    );
    expect(named(report, 'files')).toMatchObject({
      parent: named(report, 'rg').id,
      owner: { state: 'found' },
    });
  });

  it('is external when only the name is the same', () => {
    const armId = '/subscriptions/other/resourceGroups/rg';
    for (const owner of [group, resourceGroup()]) {
      const report = liveReport([owner, storageAccount('files', { owner: { armId } })], ON_2_7);
      expect(named(report, 'files')).toMatchObject({ parent: null, owner: { state: 'external', armId } });
    }
  });
});

describe('the implied path', () => {
  const account = 'providers/Microsoft.Storage/storageAccounts';

  it.each([
    [
      [resourceGroup(), storageAccount()],
      `/subscriptions/{subscription}/resourceGroups/rg/${account}/files/blobServices/default`,
    ],
    [
      [storageAccount('files', { azureName: 'data', owner: { armId: GROUP_ID } })],
      `${GROUP_ID}/${account}/data/blobServices/default`,
    ],
    [[], '{owner}/blobServices/default'],
  ])('follows the owners (%#)', (owners, path) => {
    expect(named(manifestReport([blobService, ...owners]), 'blobs')).toMatchObject({
      armId: null,
      impliedArmId: path,
    });
  });

  it('does not guess a name that ASO generates', () => {
    const report = manifestReport(roleAssignment('reader', { armId: GROUP_ID }));
    expect(named(report, 'reader').impliedArmId).toBe(
      `${GROUP_ID}/providers/Microsoft.Authorization/roleAssignments/{name}`,
    );
  });
});

it('parents form a forest, whatever the objects say', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(12), { minLength: 1, maxLength: 10 }), (owners) => {
      const { resources } = manifestReport(
        owners.map((owner, index) =>
          roleAssignment(`n${index}`, {
            group: 'authorization.azure.com',
            kind: 'RoleAssignment',
            name: `n${owner}`,
          }),
        ),
      );
      const reached = new Set<string | null>([null]);
      for (const id of reached)
        for (const resource of resources) if (resource.parent === id) reached.add(resource.id);
      expect(reached.size).toBe(owners.length + 1);
    }),
  );
});

describe('a long chain of owners', () => {
  it('implies no path that grows with its length', () => {
    const owner = { group: 'authorization.azure.com', kind: 'RoleAssignment' };
    const chain = Array.from({ length: 500 }, (_, index) =>
      roleAssignment(`r${index}`, { ...owner, name: `r${index - 1}` }),
    );
    const lengths = manifestReport(chain).resources.map(({ impliedArmId }) => impliedArmId!.length);
    expect([lengths.length, Math.max(...lengths) < 2200]).toEqual([500, true]);
  });
});
