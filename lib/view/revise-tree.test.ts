import { sortBy } from 'es-toolkit/array';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { claimed, inventoryOf, withMetadata } from '../../test/support/clusters';
import {
  catalogue,
  manifest,
  operators,
  POLICY,
  resourceGroup,
  roleAssignment,
  storageAccount,
  SUBSCRIPTION,
  type Manifest,
} from '../../test/support/fixtures';
import { oldCluster, WAIVERS } from '../../test/support/outputs';
import { isSameGraph } from '../../test/support/same-graph';
import {
  instance,
  ORPHAN,
  renderedBy,
  template,
  templateInventory,
} from '../../test/support/template-operator';
import { buildReport } from '../engine/report/build';
import type { Column } from '../model/columns';
import { createInventory } from '../model/create-inventory';
import type { Inventory } from '../model/inventory';
import { remember } from '../model/util/collections';
import { readCapzHost } from '../operators/aso/cluster/capz-hosts';
import { CAPZ_GROUP } from '../operators/aso/conventions';
import { createRevisionMaker } from '../server/revision';
import { createIdentityKeeper } from '../sources/cluster/live/identity';
import { checkTree, type CheckedTree } from './checked-tree';
import { detailOf } from './detail';
import { facetsOf } from './facets';
import { findingsPage } from './findings';
import { inventoryPage } from './inventory';
import { overviewOf } from './overview';
import { createTreeKeeper, reviseTree } from './revise-tree';
import { rowsOf } from './rows';
import type { Filters } from './state';
import { summarise } from './summary';
import { teamsPage } from './teams';
import { buildTree, resourcesOf } from './tree';

const GROUP_ID = `${SUBSCRIPTION}/resourceGroups/rg`;
const ACCOUNT_ID = `${GROUP_ID}/providers/Microsoft.Storage/storageAccounts/files`;
const assignedTo = (name: string) => ({ group: 'authorization.azure.com', kind: 'RoleAssignment', name });
const deployedAs = (id: string) => ({ annotations: { 'serviceoperator.azure.com/resource-id': id } });
const rendered = storageAccount('rendered', {}, renderedBy());
const service = manifest(
  'storage/v1api20230101/StorageAccountsBlobService',
  'blobs',
  { owner: { name: 'files' } },
  renderedBy(),
);
const CAPZ = { group: CAPZ_GROUP, kind: 'AzureASOManagedCluster' };

const OBJECTS = [
  resourceGroup(),
  resourceGroup('other'),
  resourceGroup('twin', { namespace: 'east', ...deployedAs(GROUP_ID) }),
  resourceGroup('twin', { namespace: 'west', ...deployedAs(GROUP_ID.toUpperCase()) }),
  oldCluster(),
  storageAccount(),
  storageAccount('files', { owner: { name: 'twin' } }, { namespace: 'west' }),
  storageAccount('by-id', { owner: { armId: GROUP_ID } }),
  storageAccount('by-id', { owner: { armId: `${GROUP_ID.toLowerCase()}/` } }, { namespace: 'north' }),
  storageAccount('lost', { owner: { name: 'gone' } }),
  storageAccount('lost-too', { owner: { name: 'gone' } }),
  roleAssignment('by-implied-id', { armId: ACCOUNT_ID }, {}, { namespace: 'south' }),
  storageAccount('referring', { key: { armId: GROUP_ID }, other: assignedTo('hen') }),
  claimed(storageAccount('claimed'), resourceGroup()),
  roleAssignment('hen', assignedTo('egg')),
  roleAssignment('egg', assignedTo('hen')),
  template('{{ .instance.name }}'),
  instance([rendered, service]),
  rendered,
  // It is shown under the instance, and lies in the region of an owner in another subtree.
  service,
  { ...resourceGroup('host'), ...CAPZ, spec: { resources: [resourceGroup('copy')] } },
];

const withHealth = (status: string, reason: string) => (object: Manifest) => ({
  ...object,
  status: { ...(object.status as object), conditions: [{ type: 'Ready', status, reason }] },
});

const CHANGES: Record<string, (object: Manifest) => Manifest> = {
  ready: withHealth('True', 'Succeeded'),
  waiting: withHealth('False', 'WaitingForOwner'),
  failed: withHealth('False', 'QuotaExceeded'),
  charted: (object) => withMetadata(object, { labels: { 'helm.sh/chart': 'app-1.0.0' } }),
  rendered: (object) => withMetadata(object, renderedBy('photos', ORPHAN)),
  deployed: (object) => withMetadata(object, deployedAs(GROUP_ID)),
  moved: (object) => ({ ...object, spec: { ...(object.spec as object), owner: { name: 'other' } } }),
  relocated: (object) => ({ ...object, spec: { ...object.spec, location: 'eastus' } }),
  detached: (object) => withMetadata(object, { annotations: { [POLICY]: 'detach-on-delete' } }),
  toggled: (object) => ({ ...object, isAbsent: !object.isAbsent }),
};

const readObject = remember((object: Manifest) => {
  if (object.kind !== CAPZ.kind) return templateInventory([object]).resources;
  const origin = { source: 'test', ...CAPZ, listing: { version: 'v1alpha1', served: ['v1alpha1'] } };
  return readCapzHost(object, origin, catalogue);
});
const EMPTY = templateInventory([]);

function scan(objects: Manifest[]) {
  return { ...EMPTY, resources: objects.filter(({ isAbsent }) => !isAbsent).flatMap(readObject) };
}

function follow() {
  const keepIdentity = createIdentityKeeper();
  let inventory: Inventory | null = null;
  return (objects: Manifest[]) => (inventory = keepIdentity(inventory, scan(objects)));
}

const anyStart = fc
  .subarray(OBJECTS)
  .map((absent): Manifest[] => OBJECTS.map((each) => (absent.includes(each) ? CHANGES.toggled(each) : each)));
const anyChange = fc.record({
  at: fc.nat(OBJECTS.length - 1),
  name: fc.oneof(fc.constant('toggled'), fc.constantFrom(...Object.keys(CHANGES))),
});
const anyTicks = fc.array(fc.array(anyChange, { minLength: 1, maxLength: 3 }), {
  minLength: 3,
  maxLength: 8,
});

const withoutIndexes = (inventory: Inventory) => ({ ...inventory, resources: [...inventory.resources] });

it('equals a tree built anew, whatever comes, goes or changes', { tags: 'sweep' }, () => {
  const other = { ...inventoryOf({ release: 'v2.7.0', objects: [oldCluster()] }), name: 'other' };
  other.resources = other.resources.map((resource) => ({ ...resource, id: `other-${resource.id}` }));
  const revisedAfter = new Set<string>();

  fc.assert(
    fc.property(anyStart, anyTicks, (start, ticks) => {
      const objects = [...start];
      const read = follow();
      let tree = buildTree([read(objects), other], operators);
      for (const changes of ticks) {
        for (const { at, name } of changes) objects[at] = CHANGES[name](objects[at]);
        const inventories = [read(objects), other];
        const [revised, built] = [
          reviseTree(tree, inventories),
          buildTree(inventories.map(withoutIndexes), operators),
        ];
        expect(isSameGraph(revised ?? built, built)).toBe(true);
        if (revised) for (const { name } of changes) revisedAfter.add(name);
        tree = revised ?? built;
      }
    }),
  );
  expect([...revisedAfter].sort()).toEqual(Object.keys(CHANGES).sort());
});

const anySetting = fc.record({
  target: fc.constantFrom('v2.20.0', 'v2.9.0'),
  waivers: fc.constantFrom(WAIVERS, WAIVERS.slice(1), undefined),
  teams: fc.constantFrom<Inventory['teams']>(
    undefined,
    { label: 'team', namespaces: { default: 'shop', west: 'shop' } },
    { label: 'team', namespaces: { default: 'data', west: null } },
  ),
  filters: fc.constantFrom<Partial<Filters>>({}, { team: 'shop' }, { where: 'region=westeurope' }),
  /** A slow reader may still ask for an earlier state. */
  behind: fc.constantFrom(0, 0, 1, 2),
});

function everyPage(checked: CheckedTree, filters: Partial<Filters>) {
  const paging = { offset: 0, limit: 100, ...filters };
  const columns: Column[] = ['region', 'subscription', 'onNamespaceDelete', 'alsoDeletedWith'];
  const rows = { ...paging, layout: 'tree', sort: 'health', isDescending: false, collapsed: false } as const;
  return {
    summary: summarise(checked, checked, () => ({ state: 'live' })),
    tree: rowsOf(checked, { ...rows, toggled: [] }),
    table: rowsOf(checked, { ...rows, toggled: [], layout: 'table' }),
    facets: facetsOf(checked),
    overview: overviewOf(checked, filters),
    teams: teamsPage(checked, paging),
    findings: findingsPage(checked, { ...paging, group: 'team' }),
    inventory: inventoryPage(checked, { ...paging, columns }),
    panels: checked.tree.subtrees.flatMap(({ nodes }) => nodes.map((node) => detailOf(node, checked))),
  };
}

it(
  'shows the pages of a fresh start, and the verdict and findings of the command, after any changes',
  { tags: 'sweep' },
  () => {
    fc.assert(
      fc.property(anyStart, anyTicks, fc.infiniteStream(anySetting), (start, ticks, settings) => {
        const [objects, read, treeOf] = [[...start], follow(), createTreeKeeper(operators)];
        const history: Inventory[] = [];
        for (const changes of ticks) {
          for (const { at, name } of changes) objects[at] = CHANGES[name](objects[at]);
          const { target, waivers, teams, filters, behind } = settings.next().value;
          history.unshift({ ...read(objects), teams });
          const inventory = history[behind] ?? history[0];
          const options = { from: 'v2.7.0', target, waivers };
          const checked = checkTree(treeOf([inventory]), options);
          const fresh = [withoutIndexes(inventory)];
          expect(everyPage(checked, filters)).toEqual(
            everyPage(checkTree(buildTree(fresh, operators), options), filters),
          );

          const { verdict, findings } = buildReport(fresh, options, operators);
          const shown = [...checked.installation, ...resourcesOf(checked.tree).flatMap(checked.findingsOf)];
          expect([checked.verdict, sortBy(shown, ['id'])]).toEqual([verdict, sortBy(findings, ['id'])]);

          // A download goes on with a list whose indexes have been handed on.
          const earlier = history[1] ?? inventory;
          expect(buildReport([earlier], options, operators).findings).toEqual(
            buildReport([withoutIndexes(earlier)], options, operators).findings,
          );
        }
      }),
      { numRuns: 15 },
    );
  },
);

it('grows only the subtree that a new object joins', () => {
  const read = follow();
  const objects = [
    resourceGroup(),
    resourceGroup('team'),
    storageAccount('logs', { owner: { name: 'team' } }),
  ];
  const before = buildTree([read(objects)], operators);
  const old = new Set(resourcesOf(before));
  const nodes = resourcesOf(reviseTree(before, [read([...objects, storageAccount()])])!);
  expect(nodes.map((node) => [node.name, old.has(node)])).toEqual([
    ['rg', false],
    ['files', false],
    ['team', true],
    ['logs', true],
  ]);
});

it('gives up when a kind can no longer be read, since any missing owner may then be unreadable', () => {
  const inventory = scan([storageAccount()]);
  const unread = [{ group: 'resources.azure.com', kind: 'ResourceGroup', namespace: null }];
  expect(
    reviseTree(buildTree([inventory], operators), [createInventory({ ...inventory, unread })]),
  ).toBeNull();
});

it('lets an earlier revision answer for itself after a later one has taken over its tree', () => {
  const [read, makeRevision] = [follow(), createRevisionMaker(operators)];
  const [earlier, later] = [[resourceGroup('team')], [resourceGroup(), resourceGroup('team')]].map(
    (objects) => makeRevision([{ inventory: read(objects), freshness: { state: 'live' } }], {}),
  );
  const rowsOf = ({ checkedFor }: typeof earlier) => resourcesOf(checkedFor().tree).map(({ name }) => name);
  expect([earlier, later, earlier].map(rowsOf)).toEqual([['team'], ['rg', 'team'], ['team']]);
});
