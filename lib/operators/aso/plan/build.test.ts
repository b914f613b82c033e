import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { inventoryOf, planOf, stepsOf, type TestCluster } from '../../../../test/support/clusters';
import {
  catalogue,
  inGroup,
  managedCluster,
  manifest,
  operatorDeployment,
  operators,
  PASSWORD,
  resourceGroup,
  roleAssignment,
  SUBSCRIPTION,
  windowsProfile,
  type Manifest,
} from '../../../../test/support/fixtures';
import { versionsServedBy } from '../../../catalogue/versions';
import type { SourcePlan } from '../../../model/plan';
import { covers, minorOf } from '../../../model/release';
import { memoize } from '../../../model/util/collections';
import { buildPlan } from './build';

const forced = (plan: SourcePlan) =>
  plan.hops.filter(({ forcedBy }) => forcedBy.length > 0).map(({ to }) => to);

/** Each step but the upgrades and their checks, as `release action`. */
const outline = ({ first, hops }: SourcePlan) =>
  [{ to: 'first', steps: first }, ...hops].flatMap(({ to, steps }) =>
    steps
      .filter(({ action }) => !['backup', 'snapshot', 'upgrade', 'wait', 'verify'].includes(action))
      .map(({ action }) => `${to} ${action}`),
  );

const snapshot = (name: string, labels = {}) =>
  inGroup(
    'compute/v1api20200930/Snapshot',
    name,
    { creationData: { createOption: 'Empty' }, diskState: 'Unattached' },
    { labels },
  );

describe('the path', () => {
  it.each([
    ['v2.14.0', 'v2.17.0', ['v2.15.0', 'v2.16.0', 'v2.17.0']],
    ['v2.15.1', 'v2.16.1', ['v2.16.1']],
    ['v2.15.0', 'v2.15.1', ['v2.15.1']],
    ['v2.0.0-beta.4', 'v2.1.0', ['v2.0.0-beta.5', 'v2.0.0', 'v2.1.0']],
    ['v2.14.0', 'v2.14.0', []],
    ['v2.14.0', 'v2.10.0', []],
  ])('from %s to %s goes a minor at a time', (release, target, stops) => {
    expect(planOf({ release }, target).hops.map(({ from, to }) => [from, to])).toEqual(
      stops.map((to, index) => [stops[index - 1] ?? release, to]),
    );
  });

  it('stops only where CAPZ does, and upgrades through it', () => {
    const plan = planOf(
      { release: 'v2.11.0', deployments: [operatorDeployment('capz-system', 'aso:v2.11.0')] },
      'v2.17.0',
    );
    expect(plan.hops.map(({ to }) => to)).toEqual(['v2.13.0', 'v2.16.0', 'v2.17.0']);
    expect(plan.hops[1].steps[1]).toMatchObject({
      details: [expect.stringContaining('CAPZ to 1.24')],
      commands: [],
    });
  });

  it.each<[string, TestCluster, string, string[]]>([
    ['nothing', { release: 'v2.7.0', objects: [resourceGroup()] }, 'v2.20.0', []],
    ['beta.5', { release: 'v2.0.0-beta.3' }, 'v2.1.0', ['v2.0.0-beta.5']],
    [
      'a projected refusal',
      { release: 'v2.3.0', container: { args: ['--crd-pattern=containerservice.azure.com/Fleet'] } },
      'v2.17.0',
      ['v2.16.0'],
    ],
    [
      'two refusals',
      { release: 'v2.7.0', crds: { 'containerservice/TrustedAccessRoleBinding': null } },
      'v2.20.0',
      ['v2.8.0', 'v2.17.0'],
    ],
    [
      'a version that is not served yet',
      { release: 'v2.7.0', objects: [managedCluster('v1api20210501')], installation: { crds: [] } },
      'v2.20.0',
      ['v2.14.0'],
    ],
  ])('has forced stops for %s', (_, cluster, target, expected) => {
    expect(forced(planOf(cluster, target))).toEqual(expected);
  });

  it.each<[string, TestCluster, string | null]>([
    ['nothing blocks', { release: 'v2.7.0', objects: [resourceGroup()] }, 'v2.20.0'],
    ['a field blocks', { release: 'v2.7.0', objects: [snapshot('cache')] }, 'v2.15.0'],
    [
      'a CRD blocks',
      { release: 'v2.7.0', crds: { 'containerservice/TrustedAccessRoleBinding': null } },
      'v2.8.0',
    ],
    [
      'the next release blocks',
      { release: 'v2.7.0', objects: [managedCluster('v1api20231001', windowsProfile())] },
      'v2.7.0',
    ],
    [
      'an object is stranded already',
      { release: 'v2.19.0', objects: [managedCluster('v1api20231001')] },
      null,
    ],
  ])('names the newest release that is reachable where %s, whatever the target', (_, cluster, expected) => {
    expect(planOf(cluster, cluster.release).reachable).toBe(expected);
  });

  it('says at which hops there is no way back', () => {
    const server = inGroup('dbforpostgresql/v1api20221201/FlexibleServer', 'db');
    const waysBack = (object: Manifest) =>
      planOf({ release: 'v2.10.0', objects: [object] }, 'v2.14.0').hops.map(({ wayBack }) => wayBack);
    expect(waysBack(server).filter(({ possible }) => !possible)).toEqual([
      {
        possible: false,
        kinds: ['FlexibleServer.dbforpostgresql.azure.com'],
        backup: 'aso-backup-prod-v2.12.0',
      },
    ]);
    expect(waysBack(resourceGroup()).filter(({ possible }) => !possible)).toEqual([]);
    expect(planOf({ release: 'v2.20.0' }, 'v2.21.0').hops[0].wayBack.possible).toBeNull();
  });
});

describe('an upgrade step', () => {
  const actionsOf = ({ hops }: SourcePlan) =>
    hops.map(({ steps }) => steps.map(({ action }) => action).join(' '));

  it('has a backup, and the plan a way back, only where a CRD cannot go back, even one without objects', () => {
    const plan = planOf({ release: 'v2.11.0', crds: { 'dbforpostgresql/FlexibleServer': null } }, 'v2.13.0');
    expect(actionsOf(plan)).toEqual(['snapshot upgrade verify', 'backup snapshot upgrade verify']);
    expect(plan.recovery.map(({ action }) => action).join(' ')).toBe(
      'suspend reset reinstall reapply restore resume',
    );
    expect(planOf({ release: 'v2.11.0', objects: [resourceGroup()] }, 'v2.13.0').recovery).toEqual([]);
  });

  it('says, wherever a manifest is to be reverted, how that can delete its Azure resource', () => {
    const plan = planOf({ release: 'v2.11.0', crds: { 'dbforpostgresql/FlexibleServer': null } }, 'v2.13.0');
    const warned = expect.stringMatching(/Helm 4\.0\.0.*pruning/);
    expect(JSON.stringify(plan).match(/revert any manifest[^"]*/g)).toEqual([warned, warned]);
  });

  it.each(['v2.16.0', 'v2.17.0'])(
    'clears stored versions before the verify that asks for it, on the way to %s',
    (target) => {
      const plan = planOf({ release: 'v2.15.0', crds: { 'containerservice/Fleet': null } }, target);
      expect(actionsOf(plan)[0]).toBe('backup snapshot upgrade wait clean-crds verify');
      expect(actionsOf(plan).slice(1).join()).not.toContain('clean-crds');
    },
  );
});

describe('a fix', () => {
  it('comes on the last release without a known fault before it is needed, and says how early it can be made', () => {
    const plan = planOf({ release: 'v2.14.0', objects: [snapshot('cache')] }, 'v2.20.0');
    expect(plan.hops[0].steps.map(({ action, earliest }) => [action, earliest])).toEqual([
      ['fix', 'v2.14.0'],
      ['snapshot', null],
      ['upgrade', null],
      ['verify', null],
    ]);
    expect(outline(planOf({ release: 'v2.14.0', objects: [snapshot('cache')] }, 'v2.15.0'))).toEqual([]);
  });

  it('comes after the upgrade where only the new release knows the new name', () => {
    const objects = [
      roleAssignment('role', { armId: SUBSCRIPTION }, { delegatedManagedIdentityResourceId: 'id' }),
    ];
    expect(stepsOf(planOf({ release: 'v2.8.0', objects }, 'v2.9.0')).map(({ action }) => action)).toEqual([
      'snapshot',
      'upgrade',
      'wait',
      'fix',
      'verify',
    ]);
  });

  it.each([
    ['one chart', ['disks-1.0', 'disks-1.0', 'disks-1.0'], [['disks-1.0', 3]]],
    [
      'two charts',
      ['disks-1.0', 'backups-2.0', 'disks-1.0'],
      [
        ['disks-1.0', 2],
        ['backups-2.0', 1],
      ],
    ],
  ])('is one step for each producer, with %s', (_, charts, expected) => {
    const objects = charts.map((chart, index) => snapshot(`s${index}`, { 'helm.sh/chart': chart }));
    const fixes = stepsOf(planOf({ release: 'v2.15.0', objects }, 'v2.16.0')).filter(
      ({ action }) => action === 'fix',
    );
    expect(fixes.map(({ producer, resources }) => [producer?.name, resources.length])).toEqual(expected);
  });
});

describe('a move to another version', () => {
  const movesOf = (release: string, object: Manifest, target: string) =>
    stepsOf(planOf({ release, objects: [object] }, target)).flatMap(({ replacement, earliest }) =>
      replacement ? { ...replacement, earliest } : [],
    );

  it.each([
    [
      'the stable one with the widest window, though a newer one is served today',
      'v2.17.0',
      managedCluster('v1api20231001'),
      'v2.20.0',
      [['v1api20240901', 'v2.17.0']],
    ],
    [
      'one that can be made today over a newer one',
      'v2.12.0',
      managedCluster('v1api20231001'),
      'v2.20.0',
      [['v1api20240901', 'v2.12.0']],
    ],
    [
      'two in turn where none spans the way',
      'v2.3.0',
      managedCluster('v1beta20210501'),
      'v2.20.0',
      [
        ['v1api20210501', 'v2.3.0'],
        ['v1api20240901', 'v2.11.0'],
      ],
    ],
    [
      "not upstream's, which comes too late",
      'v2.20.0',
      inGroup('cache/v1api20230701/RedisEnterprise', 'cache'),
      'v2.21.0',
      [['v1api20250401', 'v2.20.0']],
    ],
    [
      'none for a version that outlasts the target',
      'v2.12.0',
      managedCluster('v1api20231001'),
      'v2.17.0',
      [],
    ],
  ])('takes %s', (_, release, object, target, expected) => {
    expect(movesOf(release, object, target).map(({ version, earliest }) => [version, earliest])).toEqual(
      expected,
    );
  });

  it('lists the fields that would not carry over', () => {
    const object = managedCluster('v1api20210501', { networkProfile: { dockerBridgeCidr: '172.17.0.1/16' } });
    expect(movesOf('v2.15.0', object, 'v2.20.0')[0].lostFields).toEqual([
      'spec.networkProfile.dockerBridgeCidr',
    ]);
  });

  it('is followed by what breaks in the new version, pinned to that one', () => {
    const objects = [managedCluster('v1api20231001', { aadProfile: { serverAppSecret: PASSWORD } })];
    const plan = planOf({ release: 'v2.17.0', objects }, 'v2.21.0');
    expect(outline(plan).slice(0, 2)).toEqual(['v2.18.0 move-version', 'v2.21.0 save']);
    expect(stepsOf(plan).find(({ action }) => action === 'annotate')!.commands[0]).toContain(
      ' managedclusters.v1api20240901.containerservice.azure.com/aks ',
    );
  });

  it('never recommends a version that is not served when it is to be applied', { tags: 'sweep' }, () => {
    const minors = catalogue.releases
      .map(({ version }) => version)
      .filter((version) => version === minorOf(version));
    // Every kind, at each of its versions that some release removes. No other is ever moved.
    const everyVersionOn = (release: string) =>
      catalogue.kinds.flatMap((kind) =>
        versionsServedBy(kind, release)
          .filter(({ served }) => served.until)
          .map(({ name }) => manifest(`${kind.group.replace('.azure.com', '')}/${name}/${kind.kind}`, name)),
      );
    const objectsOn = memoize(everyVersionOn);
    const pairs = minors.flatMap((release, index) =>
      minors.slice(index + 1).map((target) => ({ release, target })),
    );
    let moves = 0;

    fc.assert(
      fc.property(fc.constantFrom(...pairs), fc.boolean(), ({ release, target }, isCapz) => {
        const installation = { crds: [], capzEvidence: isCapz ? 'CAPZ' : null };
        const inventory = inventoryOf({ release, objects: objectsOn(release), installation });
        const [{ hops }] = buildPlan([inventory], { target }, operators).sources;
        const written = new Map(
          inventory.resources.map((resource) => [resource.id, resource.version!.version]),
        );
        for (const { from, to, steps } of hops) {
          let running = from!;
          for (const { action, replacement, resources, earliest } of steps) {
            if (action === 'upgrade') running = to;
            for (const resource of replacement ? resources : []) {
              const { served } = catalogue.kind(resource)!.versions.get(replacement!.version)!;
              expect([running, earliest!, to].filter((movedOn) => !covers(served, movedOn))).toEqual([]);
              expect(replacement!.from).toBe(written.get(resource.id));
              written.set(resource.id, replacement!.version);
              moves += 1;
            }
          }
        }
        const stranded = inventory.resources.filter((resource) => {
          const kind = catalogue.kind(resource)!;
          return (
            covers(kind.served, target) &&
            !covers(kind.versions.get(written.get(resource.id)!)!.served, target)
          );
        });
        expect(stranded.map(({ kind, name }) => `${kind} ${name}`)).toEqual([]);
      }),
      { numRuns: 25, examples: [[{ release: minors[0], target: minors.at(-1)! }, false]] },
    );
    expect(moves).toBeGreaterThan(1000);
  });
});
