import { describe, expect, it } from 'vitest';
import { fromSecret, inventoryOf, type TestCluster } from '../../../test/support/clusters';
import {
  inGroup,
  managedCluster,
  manifest,
  operators,
  PASSWORD,
  POLICY,
  resourceGroup,
  roleAssignment,
  storageAccount,
  SUBSCRIPTION,
  windowsProfile,
  type Manifest,
} from '../../../test/support/fixtures';
import { manifestInventory } from '../../../test/support/reports';
import type { Diff } from '../../model/diff';
import type { Inventory } from '../../model/inventory';
import { ANNOTATIONS, LABELS } from '../../operators/aso/keys';
import { formatDiffMarkdown, formatDiffTable } from '../../output/diff';
import { buildDiff } from './build';

const SUBNET = `${SUBSCRIPTION}/resourceGroups/rg/providers/Microsoft.Network/virtualNetworks/net/subnets/a`;

const diffOf = (old: Inventory, current: Inventory) => buildDiff([old], [current], {}, operators);
const ofFiles = (old: Manifest, current: Manifest) =>
  diffOf(manifestInventory(old), manifestInventory(current));
const marked = (annotations: object) => resourceGroup('rg', { annotations });
const aks = (spec: object, version = 'v1api20240901') => managedCluster(version, spec);

function live(object: Manifest, more: Partial<TestCluster> = {}) {
  const { release = 'v2.16.0' } = more;
  const metadata = { ...object.metadata, labels: { [LABELS.lastReconciled]: release } };
  return inventoryOf({ objects: [{ ...object, metadata }], ...more, release });
}

/** A regression has an exclamation mark. */
function brief({ sources: [{ changes, gaps }] }: Diff) {
  return [
    ...changes.map(
      ({ change, isRegression, path }) =>
        `${change}${isRegression ? '!' : ''}${path?.startsWith('spec') ? ` ${path}` : ''}`,
    ),
    ...gaps.map(({ reason }) => reason),
  ];
}

describe('the reconcile policy', () => {
  const plain = resourceGroup();
  const inNamespace = (policy: string | null) => ({
    installation: { namespacePolicies: { default: policy } },
  });
  const byDefault = { container: { env: [{ name: 'DEFAULT_RECONCILE_POLICY', value: 'detach-on-delete' }] } };
  const inSecret = { container: fromSecret('DEFAULT_RECONCILE_POLICY') };
  const skipped = live(marked({ [POLICY]: 'skip' }));

  it.each<[string, Inventory, Inventory, string[]]>([
    ['the annotation goes', skipped, live(plain), ['protection-lost!']],
    ['it is misspelt', skipped, live(marked({ [POLICY]: 'Skip' })), ['protection-lost!']],
    ['it goes, and the default is in a Secret', skipped, live(plain, inSecret), ['protection-lost!']],
    ['it moves to the namespace', skipped, live(plain, inNamespace('skip')), []],
    ['the default takes over', skipped, live(plain, byDefault), ['policy-changed']],
    ['it comes', live(plain), skipped, ['policy-changed']],
    ["the namespace's goes", live(plain, inNamespace('skip')), live(plain, inSecret), ['protection-lost!']],
    ["the operator's goes", live(plain, byDefault), live(plain), ['protection-lost!']],
    [
      'the namespace can no longer be read',
      live(plain, inNamespace('skip')),
      live(plain, { installation: { namespacePolicies: {} } }),
      ['protection-unread'],
    ],
    [
      "Helm's own protection goes",
      live(marked({ 'helm.sh/resource-policy': 'keep' })),
      live(plain),
      ['protection-lost!'],
    ],
  ])('when %s', (_, old, current, expected) => {
    expect(brief(diffOf(old, current))).toEqual(expected);
  });

  it('passes where it was never known, and says so', () => {
    const diff = diffOf(live(plain, inSecret), live(plain, inSecret));
    expect(diff).toMatchObject({
      verdict: 'passed',
      sources: [{ uncompared: [{ reason: 'policy-unknown' }] }],
    });
    expect(formatDiffTable(diff)).not.toContain('Everything was compared');
    expect(formatDiffTable(diffOf(live(plain), live(plain)))).toContain('Everything was compared');
  });
});

describe('what was written', () => {
  const credential = (name: string) => marked({ [ANNOTATIONS.credentialFrom]: name });
  const admin = { adminCredentials: { name: 'aks', key: 'admin' } };
  const user = { userCredentials: { name: 'aks', key: 'user' } };
  const exporting = (operatorSpec: object) => aks({ operatorSpec });
  const pools = (...agentPoolProfiles: object[]) => aks({ agentPoolProfiles });
  const [system, work] = [
    { name: 'system', count: 1 },
    { name: 'work', count: 3 },
  ];
  const assignment = (spec: object) => roleAssignment('reader', { armId: SUBSCRIPTION }, spec);
  const dbUser = (spec: object) =>
    manifest('dbforpostgresql/v1/User', 'app', { owner: { name: 'db' }, ...spec });
  const connection = (version: string, spec: object) =>
    manifest(`machinelearningservices/${version}/WorkspacesConnection`, 'git', {
      owner: { name: 'ml' },
      ...spec,
    });

  it.each<[string, Manifest, Manifest, string[]]>([
    ['a lost credential', credential('a'), resourceGroup(), ['credential-changed!']],
    ['another credential', credential('a'), credential('b'), ['credential-changed!']],
    [
      'another owner',
      storageAccount(),
      storageAccount('files', { owner: { name: 'b' } }),
      ['owner-changed!'],
    ],
    [
      "the case of an owner's ID",
      roleAssignment('reader', { armId: SUBNET }),
      roleAssignment('reader', { armId: SUBNET.replace('resourceGroups', 'resourcegroups') }),
      [],
    ],
    [
      'one of two keys of an export',
      exporting({ secrets: { ...admin, ...user } }),
      exporting({ secrets: user }),
      ['export-lost! spec.operatorSpec.secrets.adminCredentials'],
    ],
    [
      'an export that becomes an expression',
      exporting({ secrets: admin }),
      exporting({ secretExpressions: [{ ...admin.adminCredentials, value: 'secret.adminCredentials' }] }),
      [],
    ],
    [
      'a SKU',
      storageAccount(),
      storageAccount('files', { sku: { name: 'Standard_GRS' } }),
      ['field-changed spec.sku.name'],
    ],
    ['a lost field', aks({ enableRBAC: false }), aks({}), ['field-lost! spec.enableRBAC']],
    ['an empty list', aks({ agentPoolProfiles: [] }), aks({}), []],
    ['the order of a list', pools(system, work), pools(work, system), []],
    [
      'a lost entry',
      pools(system, work),
      pools({ ...work, count: 4 }),
      ['field-lost! spec.agentPoolProfiles[0]', 'field-changed spec.agentPoolProfiles[0].count'],
    ],
    ["the webhook's default", aks({ azureName: 'aks' }), aks({}), []],
    ['a name in Azure', aks({ azureName: 'other' }), aks({}), ['field-lost! spec.azureName']],
    ["the schema's defaults", dbUser({}), dbUser({ roleOptions: { login: true, createDb: false } }), []],
    ['a misspelt field', aks({ enableRBAK: true }), aks({}), ['field-lost spec.enableRBAK']],
    [
      'a field that a release renames',
      assignment({ delegatedManagedIdentityResourceId: SUBNET }),
      assignment({ delegatedManagedIdentityResourceReference: { armId: SUBNET } }),
      [],
    ],
    [
      'such a field, dropped',
      assignment({ delegatedManagedIdentityResourceId: SUBNET }),
      assignment({}),
      ['field-lost! spec.delegatedManagedIdentityResourceReference'],
    ],
    [
      'fields that a version renames',
      aks(
        {
          agentPoolProfiles: [
            { ...system, vnetSubnetIDReference: { armId: SUBNET }, proximityPlacementGroupID: SUBNET },
          ],
        },
        'v1api20210501',
      ),
      pools({
        ...system,
        vnetSubnetReference: { armId: SUBNET },
        proximityPlacementGroupReference: { armId: SUBNET },
      }),
      ['version-changed'],
    ],
    [
      'a field that a version moves',
      connection('v1api20210701', { category: 'Git' }),
      connection('v1api20240401', { properties: { none: { authType: 'None', category: 'Git' } } }),
      ['version-changed'],
    ],
    [
      'a field that a version lacks',
      aks({ enablePodSecurityPolicy: true }),
      aks({}, 'v1api20250801'),
      ['field-lost! spec.enablePodSecurityPolicy', 'version-changed'],
    ],
    [
      'a password that becomes a reference',
      aks(windowsProfile()),
      aks(windowsProfile({ name: 'a', key: 'b' })),
      ['field-changed spec.windowsProfile.adminPassword'],
    ],
  ])('%s', (_, old, current, expected) => {
    expect(brief(ofFiles(old, current))).toEqual(expected);
  });

  it.each([formatDiffTable, formatDiffMarkdown])('names a masked value as not compared (%#)', (format) => {
    const server = (secret: string) =>
      live(inGroup('compute/v1api20220301/VirtualMachine', 'vm', { osProfile: { customData: secret } }));
    const diff = diffOf(server(PASSWORD), server('other'));
    expect([diff.verdict, brief(diff)]).toEqual(['passed', []]);
    expect(format(diff)).toContain('masked: VirtualMachine default/vm spec.osProfile.customData');
    expect(format(diff)).not.toMatch(/Everything was compared|planted/);
  });

  it('takes no field for lost that a new storage version keeps under another name', () => {
    const version = 'v1api20210501';
    const before = live(aks({ diskEncryptionSetIDReference: { armId: SUBNET } }, version), {
      release: 'v2.16.0',
    });
    const after = live(aks({ diskEncryptionSetReference: { armId: SUBNET } }, version), {
      release: 'v2.16.0',
    });
    const diff = diffOf(before, after);
    expect(brief(diff)).toEqual([]);
    expect(diff.sources[0].uncompared).toContainEqual(
      expect.objectContaining({ reason: 'not-stored', path: 'spec.diskEncryptionSetIDReference' }),
    );
  });
});
