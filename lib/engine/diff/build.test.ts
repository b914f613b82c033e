import { describe, expect, it } from 'vitest';
import { claimed, inventoryOf, withMetadata } from '../../../test/support/clusters';
import {
  catalogue,
  managedCluster,
  operators,
  resourceGroup,
  SUBSCRIPTION,
  windowsProfile,
  type Manifest,
} from '../../../test/support/fixtures';
import { WAIVERS } from '../../../test/support/outputs';
import { createInventory } from '../../model/create-inventory';
import type { Diff } from '../../model/diff';
import type { Inventory } from '../../model/inventory';
import { stableId } from '../../model/stable-id';
import { LABELS } from '../../operators/aso/keys';
import { formatDiffMarkdown, formatDiffTable } from '../../output/diff';
import { readManifestResource } from '../read/read-resource';
import { buildDiff } from './build';

const [BEFORE, AFTER] = ['v2.15.0', 'v2.16.0'];
const ID = `${SUBSCRIPTION}/resourceGroups/rg`;

function group(release: string, status: object = {}, metadata: object = {}, name = 'rg'): Manifest {
  const object = withMetadata(claimed(resourceGroup(name)), {
    labels: { [LABELS.lastReconciled]: release },
    ...metadata,
  });
  return { ...object, status: { id: ID, conditions: [{ type: 'Ready', status: 'True' }], ...status } };
}

const unready = (severity: string) => ({ conditions: [{ type: 'Ready', status: 'False', severity }] });

function cluster(release: string, objects: Manifest[], inventory: Partial<Inventory> = {}): Inventory {
  const read = inventoryOf({
    release,
    objects,
    inventory: { readAt: '2026-01-01T00:00:00.000Z', ...inventory },
  });
  return {
    ...read,
    resources: read.resources.map((resource) => ({ ...resource, id: stableId(read.name, resource.id) })),
  };
}

const diffOf = (old: Inventory, current: Inventory, target?: string) =>
  buildDiff([old], [current], { target }, operators);
const upgraded = (objects: Manifest[], inventory?: Partial<Inventory>) =>
  diffOf(cluster(BEFORE, [group(BEFORE)]), cluster(AFTER, objects, inventory));

function brief({ verdict, sources }: Diff) {
  return [
    verdict,
    ...sources.flatMap(({ changes, gaps }) => [
      ...changes.map(({ change }) => change),
      ...gaps.map(({ side, reason }) => `${side} ${reason}`),
    ]),
  ];
}

describe('objects', () => {
  it.each<[string, Manifest[], string[]]>([
    ['nothing', [group(AFTER)], ['passed']],
    ['the case of an ARM ID', [group(AFTER, { id: ID.toUpperCase() })], ['passed']],
    ['one more', [group(AFTER), group(AFTER, {}, {}, 'more')], ['passed', 'added']],
    ['one fewer', [], ['regressed', 'missing']],
    ['the uid', [group(AFTER, {}, { uid: 'other' })], ['regressed', 'recreated']],
    [
      'a deletion',
      [group(AFTER, {}, { deletionTimestamp: '2026-01-01T00:00:00Z' })],
      ['regressed', 'terminating'],
    ],
    ['the ARM ID', [group(AFTER, { id: `${ID}2` })], ['regressed', 'arm-id-changed']],
    ['a lost ARM ID', [group(AFTER, { id: undefined })], ['regressed', 'arm-id-lost']],
    ['an error', [group(AFTER, unready('Error'))], ['regressed', 'unready']],
    [
      'a reconcile under way',
      [group(AFTER, unready('Info'))],
      ['incomplete', 'unready', 'new still-reconciling'],
    ],
    ['the release but not the label', [group(BEFORE)], ['regressed', 'not-reconciled']],
  ])('when what changes is %s', (_, objects, expected) => {
    expect(brief(upgraded(objects))).toEqual(expected);
  });

  it('does not blame the upgrade for what was unready, unclaimed or going before', () => {
    const stuck = { ...resourceGroup('stuck'), status: unready('Error') };
    const going = group(BEFORE, {}, { deletionTimestamp: '2026-01-01T00:00:00Z' });
    expect(brief(diffOf(cluster(BEFORE, [stuck, going]), cluster(AFTER, [stuck])))).toEqual([
      'passed',
      'missing',
      'not-reconciled',
    ]);
  });

  it('cannot tell what a release before 2.15 has reconciled, which matters only after an upgrade', () => {
    const at = (release: string) => cluster(release, [resourceGroup()]);
    expect(brief(diffOf(at('v2.12.0'), at('v2.13.0')))).toEqual(['incomplete', 'new reconciled-unknown']);
    expect(brief(diffOf(at('v2.13.0'), at('v2.13.0')))).toEqual(['passed']);
  });

  it.each([
    ['v2.15.0', ['passed']],
    ['v2.15.1', ['passed']],
    ['v2.14.0', ['incomplete', 'new target-not-running']],
    ['v2.16.0', ['incomplete', 'new target-not-running']],
  ])('passes with --target 2.15 only if NEW runs that: %s', (release, expected) => {
    expect(brief(diffOf(cluster(release, []), cluster(release, []), 'v2.15.0'))).toEqual(expected);
  });

  it('follows a manifest to another file, and keeps overlays apart', () => {
    const files = (...names: string[]) =>
      createInventory({
        name: 'manifests',
        type: 'manifests',
        resources: names.map((file) =>
          readManifestResource(
            resourceGroup(),
            { source: 'manifests', location: { file, line: 1 } },
            catalogue,
          ),
        ),
      });
    expect(brief(diffOf(files('a', 'b'), files('b', 'c')))).toEqual(['passed']);
    expect(diffOf(files('a', 'b'), files('b')).sources[0].changes).toMatchObject([
      { change: 'missing', resource: { location: { file: 'a' } } },
    ]);
    expect(() => diffOf(files('a'), cluster(AFTER, []))).toThrow('two of a type');
  });
});

describe('what was not read', () => {
  const gapOf = (reason: 'forbidden' | 'unreachable' | 'crds-unreadable') => ({
    gaps: [{ reason, subject: 'a', message: 'b' }],
  });
  const unread = (namespace: string | null) => ({
    ...gapOf('forbidden'),
    unread: [{ group: 'resources.azure.com', kind: 'ResourceGroup', namespace }],
  });

  it.each<[string, Partial<Inventory>]>([
    ['forbidden', unread(null)],
    ['unreachable', gapOf('unreachable')],
    ['crds-unreadable', gapOf('crds-unreadable')],
    ['namespace-unread', { namespaces: ['other'] }],
  ])('is neither missing nor added: %s', (reason, blind) => {
    expect(brief(upgraded([], blind))).toEqual(['incomplete', `new ${reason}`]);
    expect(brief(diffOf(cluster(BEFORE, [], blind), cluster(AFTER, [group(AFTER)])))).toEqual([
      'incomplete',
      `old ${reason}`,
    ]);
  });

  it('does not hide what is missing elsewhere', () => {
    expect(brief(upgraded([], unread('other')))).toEqual(['regressed', 'missing', 'new forbidden']);
  });
});

describe('findings', () => {
  const aks = (password?: object) => managedCluster('v1api20231001', windowsProfile(password));
  const blockers = ({ sources: [{ findings }] }: Diff) =>
    [findings.gone, findings.new].map((list) =>
      list.filter(({ severity }) => severity === 'blocker').map(({ rule }) => rule),
    );

  it('are about the release that now runs: a blocker is mended, or has come true', () => {
    const before = cluster('v2.7.0', [aks()]);
    expect(blockers(diffOf(before, cluster('v2.8.0', [aks({ name: 'a', key: 'b' })])))).toEqual([
      ['field-retyped'],
      [],
    ]);
    const unmended = diffOf(before, cluster('v2.8.0', [aks()]));
    expect([unmended.verdict, blockers(unmended)]).toEqual(['regressed', [[], ['already-invalid']]]);
  });

  describe('on the installation', () => {
    const crd = {
      group: 'containerservice.azure.com',
      kind: 'ManagedCluster',
      plural: 'managedclusters',
      served: [],
      storedVersions: ['v1api20231001storage', 'v1api20240901storage'],
    };
    function stale(release: string): Inventory {
      const read = cluster(release, []);
      return { ...read, installations: { aso: { ...read.installations.aso, crds: [crd] } } };
    }

    it('are a regression once the upgrade has run into them', () => {
      const diff = diffOf(stale('v2.17.0'), stale('v2.18.0'));
      expect([diff.verdict, blockers(diff)]).toEqual(['regressed', [[], ['stored-version-removed']]]);
    });

    it('are counted while they still lie ahead', () => {
      const diff = diffOf(stale('v2.16.0'), stale('v2.17.0'), 'v2.18.0');
      expect([diff.verdict, diff.sources[0].notices]).toEqual([
        'incomplete',
        [expect.stringContaining('still in NEW: 1 blocker.')],
      ]);
    });

    it('are gone only if NEW could have shown them', () => {
      const gaps = [{ reason: 'unreachable' as const, subject: 'a', message: 'b' }];
      const goneIn = (current: Inventory) => blockers(diffOf(stale('v2.17.0'), current, 'v2.18.0'))[0];
      expect(goneIn(cluster('v2.17.0', []))).toEqual(['stored-version-removed']);
      expect(goneIn({ ...cluster('v2.17.0', [], { gaps }), installations: {} })).toEqual([]);
    });
  });

  it.each([formatDiffTable, formatDiffMarkdown])('that are waived show with every waiver (%#)', (format) => {
    const waivers = [
      { rule: 'already-invalid', source: 'b', reason: 'Retired soon', expires: '2999-01-31' },
      ...WAIVERS.slice(1),
    ];
    const fleet = (release: string) => [
      cluster('v2.7.0', [], { name: 'a' }),
      cluster(release, [withMetadata(aks(), { labels: { [LABELS.lastReconciled]: release } })], {
        name: 'b',
      }),
    ];
    const diff = buildDiff(fleet('v2.7.0'), fleet('v2.16.0'), { waivers }, operators);
    expect([diff.verdict, ...diff.waivers.map(({ state }) => state)]).toEqual([
      'passed',
      'active',
      'expired',
      'unused',
    ]);
    const expected = [
      'not counted: 1 new blocker',
      ...waivers.flatMap(({ reason, expires }) => [reason, expires]),
    ];
    expect(expected.filter((words) => !format(diff).includes(words))).toEqual([]);
  });

  it('pair up under another context name', () => {
    const [source] = diffOf(
      cluster('v2.7.0', [aks()]),
      cluster('v2.7.0', [aks()], { name: 'renamed' }),
    ).sources;
    expect(source).toMatchObject({ verdict: 'passed', compared: 1, findings: { gone: [], new: [] } });
  });
});

it('pairs several clusters by name, then by address, and reports the rest as not compared', () => {
  const at = (name: string, server: string) =>
    cluster(AFTER, [], { name, reader: { server, user: null, subject: null } });
  const diff = buildDiff(
    [at('a', '1'), at('b', '2'), at('c', '3')],
    [at('x', '2'), at('a', '1')],
    {},
    operators,
  );
  expect(diff.sources.map((source) => [source.old?.name, source.new?.name])).toEqual([
    ['a', 'a'],
    ['b', 'x'],
    ['c', undefined],
  ]);
  expect(brief(diff)).toEqual(['incomplete', 'new unpaired-source']);
});

it('says when OLD is the newer', () => {
  expect(formatDiffTable(upgraded([], { readAt: '2025-01-01T00:00:00.000Z' }))).toContain(
    'OLD is newer than NEW',
  );
});

it('keeps a name as text', () => {
  const diff = upgraded([group(AFTER, {}, {}, '<b>[a](b)\nPASSED\u001b[2J')]);
  expect(formatDiffTable(diff)).toContain('<b>[a](b)\\u000aPASSED\\u001b[2J');
  expect(formatDiffMarkdown(diff)).toContain('\\<b\\>\\[a\\](b)');
  expect(formatDiffMarkdown(diff)).not.toMatch(/^PASSED/m);
});
