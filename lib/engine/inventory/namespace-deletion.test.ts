import { describe, expect, it } from 'vitest';
import { claimed } from '../../../test/support/clusters';
import { manifest, operators, type Manifest } from '../../../test/support/fixtures';
import { liveResource, manifestInventory } from '../../../test/support/reports';
import { instance, templateInventory } from '../../../test/support/template-operator';
import { describeCell } from '../../model/columns';
import { createInventory } from '../../model/create-inventory';
import type { Inventory, ManagingObject } from '../../model/inventory';
import { managedByOf } from '../../model/managed-by';
import { readDeployment } from '../../operators/aso/cluster/deployment';
import { describeInstallation } from '../../operators/aso/installation';
import { ANNOTATIONS } from '../../operators/aso/keys';
import { buildInventoryTable } from './build';

const RELEASE = 'v2.17.0';
const GROUP_ID = '/subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/rg';

function metadata(policy?: string, namespace = 'a', armId?: string) {
  return {
    namespace,
    annotations: { [ANNOTATIONS.reconcilePolicy]: policy, [ANNOTATIONS.resourceId]: armId },
  };
}
const group = (policy?: string) =>
  manifest(
    'resources/v1api20200601/ResourceGroup',
    'rg',
    { location: 'West Europe' },
    metadata(policy, 'a', GROUP_ID),
  );
const network = (policy?: string, owner: object = { name: 'rg' }, namespace?: string) =>
  manifest(
    'network/v1api20201101/VirtualNetwork',
    'net',
    { owner, location: 'northeurope' },
    metadata(policy, namespace),
  );
const subnet = (policy?: string) =>
  manifest(
    'network/v1api20201101/VirtualNetworksSubnet',
    'sub',
    { owner: { name: 'net' } },
    metadata(policy),
  );

interface Setting extends Partial<Inventory> {
  namespacePolicies?: Record<string, string | null>;
  envFrom?: object[];
}

function cluster(
  objects: Manifest[],
  { namespacePolicies = { a: null, b: null }, envFrom, ...more }: Setting = {},
) {
  const deployments = [
    readDeployment({ spec: { template: { spec: { containers: [{ name: 'manager', envFrom }] } } } }),
  ];
  const resources = objects.map((object) => liveResource(object, RELEASE));
  const aso = describeInstallation({ deployments, identities: [], resources, namespacePolicies });
  return createInventory({ name: 'test', type: 'cluster', resources, installations: { aso }, ...more });
}

function column(
  inventory: Inventory,
  key: 'onNamespaceDelete' | 'alsoDeletedWith' | 'region' = 'onNamespaceDelete',
) {
  const { rows } = buildInventoryTable([inventory], { from: RELEASE }, operators);
  return Object.fromEntries(rows.map(({ cells }) => [cells.name.value, describeCell(cells[key])]));
}

const WITH_PARENT = 'deleted (with its parent)';
const BY_DEFAULT = 'unknown (deleted by default)';
const unreadGroups = { unread: [{ group: 'resources.azure.com', kind: 'ResourceGroup', namespace: null }] };

describe('deleting a namespace', () => {
  it.each<[string, Inventory, Record<string, string>]>([
    [
      'takes what is protected along with an owner that is not',
      cluster([group(), network('skip'), subnet('detach-on-delete')]),
      { rg: 'deleted', net: WITH_PARENT, sub: WITH_PARENT },
    ],
    [
      "passes no owner's protection down",
      cluster([group('skip'), network('skip'), subnet()]),
      { rg: 'kept', net: 'kept', sub: 'deleted' },
    ],
    [
      "follows the namespace's policy, unless the object has its own",
      cluster([group(), network('manage'), subnet()], { namespacePolicies: { a: 'detach-on-delete' } }),
      { rg: 'kept', net: 'deleted', sub: WITH_PARENT },
    ],
    [
      'is unknown where the namespace was not read',
      cluster([group(), network('skip'), subnet('manage')], { namespacePolicies: {} }),
      { rg: BY_DEFAULT, net: 'unknown (deleted if its parent is)', sub: 'deleted' },
    ],
    [
      "is unknown where the operator's default is in a Secret",
      cluster([group()], { envFrom: [{ secretRef: { name: 'settings' } }] }),
      { rg: BY_DEFAULT },
    ],
    [
      'keeps nothing for sure under an owner that could not be listed',
      cluster([network('skip'), subnet('skip')], unreadGroups),
      { net: 'unknown (owner not read)', sub: 'unknown (owner not read)' },
    ],
    [
      'nor under one that is named by its ARM ID',
      cluster([network('skip', { armId: GROUP_ID })], unreadGroups),
      { net: 'unknown (owner not read)' },
    ],
    [
      'nor under one that the files lack',
      manifestInventory(network('skip')),
      { net: 'unknown (owner not read)' },
    ],
  ])('%s', (_, inventory, fates) => expect(column(inventory)).toEqual(fates));

  it("names another namespace that holds a resource's group", () => {
    const inventory = cluster([group(), network('skip', { armId: GROUP_ID }, 'b')]);
    expect(column(inventory)).toEqual({ rg: 'deleted (may take along resources of b)', net: 'kept' });
    expect(column(inventory, 'alsoDeletedWith')).toEqual({ rg: '', net: 'a' });
  });

  it('follows an instance to another namespace, and to what its protected resource owns there', () => {
    const objects = [instance([group('skip')], {}, { namespace: 'b' }), group('skip'), network('manage')];
    expect(column(templateInventory(objects), 'alsoDeletedWith')).toEqual({ photos: '', rg: '', net: 'b' });
  });

  it('finds a resource group that the manifests of two namespaces declare', () => {
    const declared = (name: string, policy: string, namespace: string) =>
      manifest(
        'resources/v1api20200601/ResourceGroup',
        name,
        { azureName: 'shared', location: 'westeurope' },
        metadata(policy, namespace),
      );
    const inventory = manifestInventory([
      declared('main', 'manage', 'a'),
      declared('rg', 'skip', 'b'),
      network('skip', { name: 'rg' }, 'b'),
    ]);
    expect(column(inventory, 'alsoDeletedWith')).toEqual({ main: '', rg: 'a', net: 'a' });
  });

  it.each<Setting>([{ namespaces: ['b'] }, unreadGroups])(
    'rules out no other namespace that was not read: %j',
    (setting) => {
      const inventory = cluster([network('skip', { armId: GROUP_ID }, 'b')], setting);
      expect(column(inventory, 'alsoDeletedWith')).toEqual({ net: 'unknown' });
    },
  );
});

describe('deleting the namespace of what deploys a resource', () => {
  const kustomization = (namespace: string) => ({
    'kustomize.toolkit.fluxcd.io/name': 'apps',
    'kustomize.toolkit.fluxcd.io/namespace': namespace,
  });
  const helmRelease = { 'helm.toolkit.fluxcd.io/name': 'base', 'helm.toolkit.fluxcd.io/namespace': 'charts' };
  const application = { 'argocd.argoproj.io/instance': 'base' };
  const deployed = (object: Manifest, labels: Record<string, string>): Manifest => ({
    ...object,
    metadata: { ...object.metadata, labels },
  });
  const read = (labels: Record<string, string>, namespace: string, own = {}): ManagingObject => ({
    producer: managedByOf({ labels })[0],
    plural: '',
    namespace,
    switchState: 'unset',
    managedBy: managedByOf({ labels: own }),
  });
  const flux = read(kustomization('flux'), 'flux', kustomization('flux'));

  it.each<[string, Record<string, string>, ManagingObject[], string]>([
    ['a Kustomization', kustomization('flux'), [flux], 'flux'],
    ['one in its own namespace', kustomization('a'), [read(kustomization('a'), 'a')], ''],
    [
      'a HelmRelease, and what deploys that',
      helmRelease,
      [read(helmRelease, 'charts', kustomization('flux')), flux],
      'charts, flux',
    ],
    ['one that was not read', helmRelease, [], 'charts (and perhaps others)'],
    ['one in its own namespace that was not read', kustomization('a'), [], 'unknown'],
    ['an Application', application, [read(application, 'argocd')], 'argocd'],
    ['an Application whose namespace is not known', application, [], 'unknown'],
    [
      'Helm alone',
      { 'meta.helm.sh/release-name': 'base', 'meta.helm.sh/release-namespace': 'charts' },
      [],
      '',
    ],
  ])('follows %s, down to what is protected', (_, labels, managingObjects, others) => {
    const inventory = cluster([deployed(group(), labels), network('skip')], { managingObjects });
    expect(column(inventory, 'alsoDeletedWith')).toEqual({ rg: others, net: others });
  });

  it('rules out no namespace that was not read', () => {
    const inventory = cluster([deployed(group(), kustomization('flux'))], {
      managingObjects: [flux],
      namespaces: ['a'],
    });
    expect(column(inventory, 'alsoDeletedWith')).toEqual({ rg: 'flux (and perhaps others)' });
  });

  it('deletes nothing in Azure that its policy keeps', () => {
    const inventory = cluster([deployed(group('detach-on-delete'), helmRelease)]);
    expect([column(inventory), column(inventory, 'alsoDeletedWith')]).toEqual([{ rg: 'kept' }, { rg: '' }]);
  });

  const pruned = deployed(group('detach-on-delete'), kustomization('flux'));
  const byReference = claimed(network(undefined, { armId: GROUP_ID }), pruned);
  it.each<[string, Inventory]>([
    ['by name', cluster([pruned, network(), subnet('skip')], { managingObjects: [flux] })],
    [
      'by an ownerReference',
      cluster([claimed(pruned), byReference, subnet('skip')], { managingObjects: [flux] }),
    ],
  ])('deletes what a protected resource that is pruned owns %s, whoever applied that', (_, inventory) => {
    expect(column(inventory, 'alsoDeletedWith')).toEqual({ rg: '', net: 'flux', sub: 'flux' });
  });

  it.each<[Record<string, string>, ManagingObject[], string]>([
    [
      kustomization('b'),
      [read(kustomization('b'), 'b')],
      'unknown (deleted if its parent is pruned; deleting the namespace may prune resources of a)',
    ],
    [application, [], 'unknown (deleted if its parent is pruned)'],
    [kustomization('flux'), [flux], 'kept'],
  ])(
    'keeps nothing for sure whose group its own namespace may prune: %j',
    (labels, managingObjects, fate) => {
      const objects = [deployed(group(), labels), network('skip', { armId: GROUP_ID }, 'b')];
      expect(column(cluster(objects, { managingObjects })).net).toBe(fate);
    },
  );
});

it('a part lies in the region of its whole, and not of its resource group', () => {
  expect(column(cluster([group(), network(), subnet()]), 'region')).toEqual({
    rg: 'westeurope',
    net: 'northeurope',
    sub: 'northeurope',
  });
});
