import fc from 'fast-check';
import { expect, it } from 'vitest';
import { valueAtRelease, type Kind } from '../lib/catalogue/kind';
import type { SourcePlan } from '../lib/model/plan';
import { covers, isAfter, minorOf } from '../lib/model/release';
import { describeAnyOf } from '../lib/model/window';
import { buildPlan } from '../lib/operators/aso/plan/build';
import { formatPlan } from '../lib/output/plan-markdown';
import { checkTree } from '../lib/view/checked-tree';
import { buildTree, resourcesOf } from '../lib/view/tree';
import { inventoryOf, planOf, stepsOf } from './support/clusters';
import { kindOf } from './support/crds';
import { catalogue, managedCluster, manifest, operators } from './support/fixtures';

const MINORS = catalogue.releases.map(({ version }) => version).filter((name) => name === minorOf(name));
const FAULTY = 'v2.15.0';
const TYPES = [
  'resources/ResourceGroup',
  'containerservice/ManagedCluster',
  'containerservice/TrustedAccessRoleBinding',
  'containerservice/Fleet',
  'cache/RedisEnterprise',
  'insights/ScheduledQueryRule',
];

/** An object, named after the version that it starts at. */
interface Written {
  type: string;
  name: string;
  version: string;
}

const servedOn = (kind: Kind, release: string) =>
  [...kind.versions.values()].filter(
    ({ name, served }) => !name.endsWith('storage') && covers(served, release),
  );

const upgrades = fc
  .uniqueArray(fc.nat(MINORS.length - 1), { minLength: 2, maxLength: 2 })
  .map((ends) => ends.sort((left, right) => left - right).map((index) => MINORS[index]))
  .filter(([release]) => catalogue.hasSchemas(release))
  .chain(([release, target]) => {
    const all = TYPES.flatMap((type) =>
      servedOn(kindOf(type), release).map(({ name }): Written => ({
        type,
        name: `${type.split('/')[1].toLowerCase()}-${name}`,
        version: name,
      })),
    );
    const objects = fc.oneof(fc.constant(all), fc.subarray(all, { minLength: 1 }));
    return fc.record({
      release: fc.constant(release),
      target: fc.constant(target),
      objects,
      isCapz: fc.boolean(),
    });
  });

function clusterOf(release: string, objects: Written[], isCapz: boolean) {
  return inventoryOf({
    release,
    objects: objects.map(({ type, name, version }) => manifest(type.replace('/', `/${version}/`), name)),
    installation: { capzEvidence: isCapz ? 'CAPZ' : null },
  });
}

function movesOf(plan: SourcePlan, name: string) {
  return stepsOf(plan).flatMap(({ replacement, window, resources }) =>
    replacement && resources.some((resource) => resource.name === name)
      ? { from: replacement.from, version: replacement.version, window: window! }
      : [],
  );
}

it(
  'gives an object the same advice at every step of its own plan, also in the dashboard',
  { tags: 'sweep' },
  () => {
    let compared = 0;
    fc.assert(
      fc.property(upgrades, ({ release, target, objects, isCapz }) => {
        const [first] = buildPlan([clusterOf(release, objects, isCapz)], { target }, operators).sources;
        for (const { from } of first.hops) {
          // Each team moves at the last moment, so that it hears the advice as often as it can.
          const waiting = objects.flatMap((object) => {
            const moves = movesOf(first, object.name).filter(({ window }) => isAfter(window.before!, from!));
            return moves.length > 0 ? { ...object, version: moves[0].from, moves } : [];
          });
          if (waiting.length === 0) break;
          const inventory = clusterOf(from!, waiting, isCapz);
          const [plan] = buildPlan([inventory], { target }, operators).sources;
          const { tree, findingsOf } = checkTree(buildTree([inventory], operators), { target });
          for (const { name, moves } of waiting) {
            const [{ version, window }] = moves;
            const findings = findingsOf(resourcesOf(tree).find((node) => node.name === name)!);
            expect(movesOf(plan, name)).toEqual(moves);
            expect(findings.find(({ rule }) => rule === 'version-removed')).toMatchObject({
              replacement: { version },
              window,
              remedy: expect.stringMatching(
                `/${version} .*When: from ${window.from}, before ${window.before}`,
              ),
            });
            compared += 1;
          }
        }
      }),
      { numRuns: 8 },
    );
    expect(compared).toBeGreaterThan(100);
  },
);

/** By trying every way through the versions that are stable, or the same API under another name. */
function fewestMoves(kind: Kind, from: string, way: string[], target: string): number {
  const { served } = kind.versions.get(from)!;
  if (covers(served, target)) return 0;
  const last = way.findLast((release) => covers(served, release))!;
  const next = servedOn(kind, last)
    .filter(({ name }) => !name.includes('preview') || name.endsWith(from.replace(/^v1(alpha1api|beta)/, '')))
    .filter((other) => !other.served.until || isAfter(other.served.until, served.until!));
  return 1 + Math.min(...next.map(({ name }) => fewestMoves(kind, name, way, target)));
}

/** For each piece of work, the releases on the way on which it can be done. From the CRDs alone, and not from any window. */
function workOn(way: string[], target: string, objects: Written[], plan: SourcePlan): string[][] {
  const moves = objects.flatMap(({ type, name }) =>
    movesOf(plan, name).map(({ from, version }) =>
      way.filter((release) =>
        [from, version].every((own) => covers(kindOf(type).versions.get(own)!.served, release)),
      ),
    ),
  );
  const cleanups = [...new Set(objects.map(({ type }) => kindOf(type)))].flatMap((kind) =>
    [...new Set(way.map((release) => valueAtRelease(kind.storage, release)!))].flatMap((stored) => {
      const [dropped] = [stored, stored.replace('storage', '')].flatMap(
        (name) => kind.versions.get(name)!.served.until ?? [],
      );
      if (!dropped || isAfter(dropped, target)) return [];
      const before = way.filter((release) => isAfter(dropped, release));
      // Only from 2.17 does a release's own asoctl clear every version. A newer one works on the last release before.
      return [before.filter((release) => release === before.at(-1) || !isAfter('v2.17.0', release))];
    }),
  );
  const beta = way.includes('v2.0.0-beta.5') ? [['v2.0.0-beta.5']] : [];
  return [...moves, ...cleanups, ...beta];
}

function* subsetsOf(items: string[], size: number): Generator<string[]> {
  if (size === 0) yield [];
  else
    for (const [index, item] of items.entries())
      for (const rest of subsetsOf(items.slice(index + 1), size - 1)) yield [item, ...rest];
}

it('takes the fewest moves, and requires no version that could be left out', { tags: 'sweep' }, () => {
  const seen = { required: 0, ranges: 0 };
  fc.assert(
    fc.property(upgrades, ({ release, target, objects, isCapz }) => {
      const [plan] = buildPlan([clusterOf(release, objects, isCapz)], { target }, operators).sources;
      const way = plan.hops.map(({ from }) => from!);
      for (const { type, name, version } of objects)
        expect(movesOf(plan, name)).toHaveLength(fewestMoves(kindOf(type), version, way, target));

      const work = workOn(way, target, objects, plan);
      const isEnough = (stops: string[]) =>
        work.every((releases) => releases.some((own) => own === release || stops.includes(own)));
      const required = plan.hops.filter(({ forcedBy }) => forcedBy.length > 0);
      const stops = required.map(({ to }) => to);
      const sound = way.filter((own) => own !== FAULTY);
      expect(isEnough(stops)).toBe(true);
      expect(stops).not.toContain(FAULTY);
      if (stops.length > 0) expect([...subsetsOf(sound, stops.length - 1)].filter(isEnough)).toEqual([]);
      for (const { to, anyOf } of required) {
        const others = stops.filter((stop) => stop !== to);
        expect(sound.filter((own) => isEnough([...others, own]))).toEqual(anyOf);
        seen.required += 1;
        seen.ranges += Number(anyOf!.length > 1);
      }
    }),
    { numRuns: 30 },
  );
  expect(Math.min(seen.required, seen.ranges)).toBeGreaterThan(2);
});

it('says a range as one, and does the work on its last release without a known fault', () => {
  const objects = [managedCluster('v1api20210501'), managedCluster('v1api20231001', {}, 'newer')];
  const plan = buildPlan([inventoryOf({ release: 'v2.10.0', objects })], { target: 'v2.20.0' }, operators);
  const text = formatPlan(plan);
  expect(text.match(/v[\d.]+(?=, required stop)/g)).toEqual(['v2.14.0', 'v2.17.0']);
  expect(text).toContain(
    'Stop on any of v2.11.0 to v2.14.0: ManagedCluster must move from v1api20210501 to v1api20240901: from v2.11.0, before v2.16.0.',
  );
  expect(
    plan.sources[0].hops.flatMap(({ from, steps }) =>
      steps.flatMap(({ replacement: move }) => (move ? `${from} ${move.from} ${move.version}` : [])),
    ),
  ).toEqual(['v2.14.0 v1api20210501 v1api20240901', 'v2.17.0 v1api20231001 v1api20240901']);
});

it('does the work on a release with a known fault where no other is left', () => {
  const { hops } = planOf({ release: 'v2.15.1', objects: [managedCluster('v1api20210501')] }, 'v2.17.0');
  expect(hops[0].steps[0].action).toBe('move-version');
});

it.each([
  ['v2.17.0', 'v2.17.0'],
  ['v2.11.0 v2.13.0', 'any of v2.11.0 or v2.13.0'],
  ['v2.11.0 v2.12.0 v2.13.0 v2.14.0 v2.16.0 v2.17.0', 'any of v2.11.0 to v2.14.0, v2.16.0 or v2.17.0'],
])('names %s as %s', (releases, words) => {
  expect(describeAnyOf(releases.split(' '))).toBe(words);
});
