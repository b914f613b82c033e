import fc from 'fast-check';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { inventoryOf } from '../../../test/support/clusters';
import { operators, resourceGroup, storageAccount } from '../../../test/support/fixtures';
import { oldCluster } from '../../../test/support/outputs';
import { liveSource } from '../../../test/support/live-source';
import { userInHeader } from '../../../test/support/user-header';
import type { Inventory } from '../../model/inventory';
import type { Resource } from '../../model/resource';
import type { Collection, MayList } from '../../sources/cluster/access-review';
import { checkTree } from '../../view/checked-tree';
import { rowsOf } from '../../view/rows';
import { buildTree } from '../../view/tree';
import { visibilityOf } from '../../view/visibility';
import { openStore } from '../store';
import { admitThrough } from '.';
import { PERMISSIONS_TTL_MS } from './permissions';
import { restrict } from './restrict';
import { rightsOf } from './rights';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const NAMESPACES = ['east', 'north', 'west'];
const VIEWERS = ['ann', 'ben', 'cat'];
const whole: Inventory = {
  ...inventoryOf({
    release: 'v2.7.0',
    // In the order in which a cluster is read.
    objects: [
      ...NAMESPACES.map((namespace) => oldCluster('aks', { namespace })),
      ...NAMESPACES.map((namespace) => resourceGroup('rg', { namespace })),
      ...NAMESPACES.flatMap((namespace) =>
        ['files', 'logs'].map((name) => storageAccount(name, {}, { namespace })),
      ),
    ],
  }),
  teams: { label: 'team', namespaces: { east: 'sales', north: 'sales', west: null, far: 'ops' } },
};
const CRDS = whole.installations.aso.crds!;
const [host] = whole.resources;
// As an instance has them of what it renders in another namespace.
const inside = { ...host, id: 'inside', name: 'inside', host: host.id, namespace: 'far' };
const RESOURCES = [host, inside, ...whole.resources.slice(1)];

function collectionOf({ group, kind, namespace }: Resource): Collection {
  return { group, resource: CRDS.find((crd) => crd.kind === kind)!.plural, namespace };
}

/** As RBAC decides it. */
function allows(rules: Collection[], { group, resource, namespace }: Collection) {
  return rules.some(
    (rule) =>
      [group, '*'].includes(rule.group) &&
      [resource, '*'].includes(rule.resource) &&
      [namespace, null].includes(rule.namespace),
  );
}

/** From nothing but the rules and all resources. */
function restrictAfresh(resources: Resource[], rules: Collection[]): Inventory {
  if (allows(rules, { group: '*', resource: '*', namespace: null })) return { ...whole, resources };
  const visible = resources.filter((own) => allows(rules, collectionOf(own.host ? host : own)));
  const namespaces = [...new Set(visible.map(({ namespace }) => namespace!))];
  const open = namespaces
    .filter((namespace) =>
      CRDS.every(({ group, plural }) => allows(rules, { group, resource: plural, namespace })),
    )
    .sort();
  const access = { state: 'confirmed' as const, rights: rightsOf([]), homes: [], namespaces, open };
  return { ...restrict(whole, access, operators), resources: visible };
}

const rule = fc
  .record({
    what: fc.constantFrom(
      { group: '*', resource: '*' },
      ...CRDS.flatMap(({ group, plural }) => [plural, '*'].map((resource) => ({ group, resource }))),
    ),
    namespace: fc.constantFrom(null, ...NAMESPACES),
  })
  .map(({ what, namespace }) => ({ ...what, namespace }));
const rules = fc.array(rule, { maxLength: 5 });
const step = fc.record({
  changes: fc.array(fc.record({ at: fc.nat(RESOURCES.length - 1), isToggled: fc.boolean() }), {
    maxLength: 3,
  }),
  granted: fc.option(fc.record({ to: fc.subarray(VIEWERS, { minLength: 1 }), rules }), { freq: 2 }),
  looking: fc.subarray(VIEWERS, { minLength: 1 }),
});

const as = (name: string) => new Request('http://localhost', { headers: { User: name } });
const EVERY_ROW = {
  layout: 'tree' as const,
  sort: 'findings' as const,
  isDescending: false,
  collapsed: false,
  toggled: [],
  offset: 0,
  limit: 100,
};

it(
  'gives each viewer what a fresh restriction would, whatever changes and whatever they are granted',
  { tags: 'sweep' },
  async () => {
    const outcomes = new Set<string>();
    await fc.assert(
      fc.asyncProperty(
        fc.subarray(RESOURCES),
        fc.array(rules, { minLength: VIEWERS.length, maxLength: VIEWERS.length }),
        fc.array(step, { minLength: 3, maxLength: 8 }),
        async (present, first, steps) => {
          const slots = RESOURCES.map((resource) => (present.includes(resource) ? resource : undefined));
          const resourcesNow = () => slots.flatMap((own) => (own && (slots[0] || !own.host) ? own : []));
          const rulesOf = new Map(VIEWERS.map((name, index) => [name, first[index]]));
          const mayList: MayList = async ({ name }, what) => allows(rulesOf.get(name)!, what);
          const { source, become } = liveSource({ ...whole, resources: resourcesNow() }, mayList);
          const store = await openStore([source], {}, operators);
          const admit = admitThrough({ identify: userInHeader }, store, []);
          const seen = new Map<string, { revision: string; fresh: Inventory }>();

          for (const [time, { changes, granted, looking }] of steps.entries()) {
            for (const { at, isToggled } of changes)
              slots[at] =
                isToggled && slots[at] ? undefined : { ...RESOURCES[at], armId: `/changed/${time}` };
            for (const name of granted?.to ?? []) rulesOf.set(name, granted!.rules);
            become({ ...whole, resources: resourcesNow() });
            await vi.advanceTimersByTimeAsync(granted ? PERMISSIONS_TTL_MS + 1 : 5000);

            for (const name of looking) {
              const fresh = restrictAfresh(resourcesNow(), rulesOf.get(name)!);
              const given = (await admit(as(name)))!.store.now();
              expect({ ...given.inventories[0], readAt: fresh.readAt }).toEqual(fresh);
              // The tree may be taken over from another state, or from another viewer.
              expect(rowsOf(given.checkedFor(), EVERY_ROW)).toEqual(
                rowsOf(checkTree(buildTree([fresh], operators), {}), EVERY_ROW),
              );

              const [before, { revision }, visibility] = [seen.get(name), given, visibilityOf([fresh])];
              seen.set(name, { revision, fresh });
              if (!before || visibility === 'all') continue;
              const isSame = JSON.stringify(before.fresh) === JSON.stringify(fresh);
              expect(revision === before.revision).toBe(isSame);
              outcomes.add(`${visibility} ${isSame}`);
            }
          }
          store.stop();
        },
      ),
      { numRuns: 40 },
    );
    expect([...outcomes].sort()).toEqual(['none false', 'none true', 'some false', 'some true']);
  },
);
