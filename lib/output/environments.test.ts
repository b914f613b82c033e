import { describe, expect, it } from 'vitest';
import { managedCluster, operators, resourceGroup } from '../../test/support/fixtures';
import { manifestInventory } from '../../test/support/reports';
import { buildReport } from '../engine/report/build';
import { withGate } from '../engine/report/gate';
import { narrowToTeam } from '../engine/report/teams';
import type { Inventory } from '../model/inventory';
import { unreadGap } from '../model/unread-source';
import { REPORT_FORMATS } from '.';
import { describeSources, shareAcrossEnvironments } from './environments';
import { textOf } from './pieces';

const CHARTS = 'https://charts.example.test';

/** As an overlay builds them: from one line, under names of its own. */
function environment(name: string, release = 'v2.17.0', clusters = [`${name}-aks`]): Inventory {
  const inventory = manifestInventory([
    resourceGroup(),
    ...clusters.map((own) => managedCluster('v1api20231001', {}, own)),
  ]);
  return {
    ...inventory,
    name,
    resources: inventory.resources.map((resource) => ({ ...resource, id: name + resource.id })),
    pins: [{ operator: 'aso', release, from: 'chart', file: `${name}.yaml`, line: 9 }],
    gaps: [unreadGap(CHARTS, [`the chart ${name}`], 'Fetch it.')],
  };
}

const reportOf = (...environments: Inventory[]) =>
  buildReport(environments, { target: 'v2.20.0' }, operators);
const blockersOf = (report: ReturnType<typeof reportOf>) =>
  shareAcrossEnvironments(report).findings.filter(({ severity }) => severity === 'blocker');

it('counts a shared blocker outside a team once', () => {
  const shop = {
    ...manifestInventory([managedCluster('v1api20240901', {}, 'aks', { namespace: 'shop' })]),
    name: 'shop',
  };
  const report = reportOf(environment('dev'), environment('prod'), shop);
  expect(narrowToTeam(report, 'shop', shareAcrossEnvironments).team?.summary).toContain(
    'with 1 blocker outside',
  );
});

describe.each(['table', 'markdown', 'csv', 'sarif', 'junit', 'html'] as const)('%s', (format) => {
  it('says once what environments share, and gives each its release', () => {
    const { write } = REPORT_FORMATS[format];
    const one = textOf(write(reportOf(environment('dev')), {}));
    const three = textOf(
      write(reportOf(environment('dev'), environment('test'), environment('prod', 'v2.14.0')), {}),
    );
    for (const words of ['removes API version v1api20231001', CHARTS])
      expect(three.split(words).length, words).toBe(one.split(words).length);
    for (const words of [
      'dev, test, prod',
      'the chart dev, the chart prod, the chart test',
      'v2.14.0',
      'prod.yaml:9',
    ])
      expect(three).toContain(words);
  });
});

it('JSON keeps one finding and one gap for each source', () => {
  const { findings, gaps } = JSON.parse(
    textOf(REPORT_FORMATS.json.write(reportOf(environment('dev'), environment('prod')), {})),
  );
  expect([findings.length, gaps.length]).toEqual([2, 2]);
});

it('advises the version that the oldest release serves too', () => {
  const report = reportOf(environment('dev'), environment('prod', 'v2.14.0'));
  expect(report.findings.map(({ replacement }) => replacement?.version)).toEqual([
    'v1api20240901',
    'v1api20240901',
  ]);
  expect(blockersOf(report).map(({ remedy }) => /v1api\d+/.exec(remedy)?.[0])).toEqual(['v1api20240901']);
});

it('keeps apart what is new in one environment, and the several resources of one line', () => {
  const [dev, prod] = [environment('dev'), environment('prod')];
  const gated = blockersOf(withGate(reportOf(dev, prod), 'blocker', reportOf(dev)));
  expect(gated.map(({ source, isNew }) => [source, isNew])).toEqual([
    ['dev', false],
    ['prod', true],
  ]);
  const uneven = blockersOf(
    reportOf(environment('dev', undefined, ['a', 'b']), environment('prod', undefined, ['b'])),
  );
  expect(uneven.map(({ copies }) => copies?.map(({ source }) => source))).toEqual([['dev'], ['dev', 'prod']]);
});

it.each([
  ['a b', 'a, b'],
  ['a b c d', 'all environments but e'],
  ['a b c d e', 'all 5 environments'],
])('names %s of five as %j', (names, words) => {
  const named = (text: string) => text.split(' ').map((name) => `clusters/${name}`);
  const sources = named('a b c d e').map((name) => ({ name, type: 'manifests' as const }));
  expect(describeSources(named(names), { sources })).toBe(words);
});
