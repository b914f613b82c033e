import { describe, expect, it } from 'vitest';
import { checkJson, command } from '../../test/support/command';
import { catalogue, manifest, operators, resourceGroup } from '../../test/support/fixtures';
import { csvRows, oldCluster } from '../../test/support/outputs';
import { manifestInventory } from '../../test/support/reports';
import { apiOn } from '../../test/support/views';
import { buildReport } from '../engine/report/build';
import type { Inventory } from '../model/inventory';
import type { Report } from '../model/report';
import { readDemo } from '../operators/demo';
import { withDemoTeams } from '../operators/demo/team-labels';
import { REPORT_FORMATS } from '../output';
import { queryString } from './state';
import { buildTree } from './tree';
import type { Overview, Tally, TeamRow } from './types';

const demo = await apiOn([readDemo(catalogue)]);
const sumOf = (counts: Tally) => Object.values(counts).reduce((sum, count) => sum + count);

describe('the overview', () => {
  it.each([{}, { namespace: 'payments' }, { where: 'stability=stable', severity: 'blocker' }])(
    'under %j leads from each bar to a list of just that many',
    async (filters) => {
      const overview: Overview = await demo.get(`overview${queryString(filters)}`);
      const under = (route: string, own: object) =>
        demo.get(`${route}${queryString({ ...filters, ...own })}`);
      for (const { items } of Object.values(overview.breakdowns)) {
        expect(items.reduce((sum, { count }) => sum + count, 0)).toBe(overview.resources);
        for (const bar of items) {
          expect((await under('inventory', bar.filters)).total).toBe(bar.count);
          expect((await under('rows', bar.filters)).matches).toBe(bar.count);
        }
      }
      expect(overview.priorities.total).toBeGreaterThan(0);
      for (const bar of [...overview.blockersByRelease, ...overview.priorities.items])
        expect(sumOf((await under('findings', bar.filters)).counts)).toBe(bar.count);
    },
  );
});

describe('the inventory', () => {
  it.each([
    ['onNamespaceDelete=deleted,unknown', 'namespace', '-name'],
    ['credential=global', 'team', 'age'],
    ['stability=preview', 'region', 'kind'],
  ])('answers %s as the command does, on the page and in its export', async (where, group, sort) => {
    const flags = ['--where', where, '--group-by', group, `--sort=${sort}`, '-o', 'json'];
    const { resources, undecided } = JSON.parse((await command(['inventory', '--demo', ...flags])).stdout);
    const query = queryString({ where, group, sort, limit: 500 });
    const [page, saved] = [
      await demo.get(`inventory${query}`),
      await demo.get(`inventory${query}&output=json`),
    ];
    const ids = (rows: { id: string }[]) => rows.map(({ id }) => id);
    expect(resources.length).toBeGreaterThan(0);
    expect([ids(page.items), ids(saved.resources), page.undecided]).toEqual([
      ids(resources),
      ids(resources),
      undecided,
    ]);
  });

  it.each([
    ['inventory?columns=regoin', 'columns: There is no column "regoin". Did you mean'],
    ['rows?where=region', 'where: "region" is no condition'],
    ['report?team=nobody', 'team: There is no team "nobody"'],
  ])('refuses %s', async (path, error) => {
    const response = await demo.request(path);
    expect([response.status, (await response.json()).error]).toEqual([400, expect.stringContaining(error)]);
  });
});

describe('an export', () => {
  it.each(['severity=blocker', 'namespace=payments', 'q=aks&severity=warning', 'where=region%3Dwesteurope'])(
    'under %s has what the pages show, and the verdict of all',
    async (query) => {
      const [report, { counts }, { matches }] = await Promise.all(
        ['report', 'findings', 'rows'].map((route) => demo.get(`${route}?${query}`)),
      );
      const rows = csvRows(await (await demo.request(`inventory?${query}&output=csv`)).text());
      expect(report.findings.length).toBeGreaterThan(0);
      expect([report.verdict, report.findings.length]).toEqual(['blocked', sumOf(counts)]);
      expect(rows.filter(({ record }) => record === 'resource')).toHaveLength(matches);
    },
  );

  it.each([
    ...Object.keys(REPORT_FORMATS).map((output) => `report?output=${output}`),
    ...['csv', 'json', 'table'].map((output) => `inventory?output=${output}`),
  ])('%s names its filters', async (path) => {
    const text = await (await demo.request(`${path}&namespace=payments&severity=warning`)).text();
    expect(text).toContain('Showing only severity warning, namespace payments');
  });

  it("of a team is that team's report", async () => {
    const { report } = await checkJson(['--demo', '--team', 'payments']);
    const saved: Report = await demo.get('report?team=payments');
    expect([saved.verdict, saved.team, saved.findings]).toEqual([
      report.verdict,
      report.team,
      report.findings,
    ]);
  });
});

describe("a team's own verdict", () => {
  const mixed = manifestInventory([
    resourceGroup('clean', { namespace: 'a' }),
    resourceGroup('first', { namespace: 'b' }),
    manifest('storage/v1api20990101/StorageAccount', 'odd', {}, { namespace: 'b' }),
    oldCluster('old', { namespace: 'c' }),
  ]);
  const stray = manifestInventory([
    resourceGroup('clean', { namespace: 'a' }),
    oldCluster('old', { namespace: '${TEAM}' }),
  ]);

  it.each<[string, Inventory]>([
    ['by namespace', readDemo(catalogue)],
    ['by label', withDemoTeams(readDemo(catalogue), 'team')],
    ['where one has an unknown API version', mixed],
    ["where a blocker may be anyone's", stray],
  ])("is the report's, %s", async (_, inventory) => {
    const rows: TeamRow[] = (await (await apiOn([inventory])).get('teams')).items;
    const { teams = [] } = buildReport([inventory], {}, operators);
    expect(new Set(rows.map(({ teamVerdict }) => teamVerdict)).size).toBeGreaterThan(1);
    expect(
      Object.fromEntries(
        rows.map(({ name, teamVerdict, resources, counts, notChecked }) => [
          name,
          [
            teamVerdict,
            resources,
            counts.blocker,
            counts.warning,
            notChecked.items.map(({ subject }) => subject),
          ],
        ]),
      ),
    ).toEqual(
      Object.fromEntries(
        teams.map((team) => [
          team.name,
          [team.teamVerdict, team.resources, team.blockers, team.warnings, team.notChecked],
        ]),
      ),
    );
  });
});

it('counts a finding that environments share once, and in each of them', async () => {
  const files = manifestInventory(oldCluster());
  const { counts: alone } = await (await apiOn([files])).get('summary');
  const api = await apiOn(
    ['dev', 'prod'].map((name) => ({
      ...files,
      name,
      resources: files.resources.map((resource) => ({ ...resource, id: `${name}-${resource.id}` })),
    })),
  );
  expect(alone.blocker).toBeGreaterThan(0);
  for (const path of ['summary', 'findings', 'overview', 'findings?source=dev'])
    expect([path, (await api.get(path)).counts.blocker]).toEqual([path, alone.blocker]);
});

it('checks resources that differ only in their age as one', () => {
  const files = manifestInventory(['a', 'b'].map((name) => resourceGroup(name)));
  const resources = files.resources.map((resource, index) => ({
    ...resource,
    lifecycle: { ...resource.lifecycle, createdAt: `202${index}-01-01T00:00:00Z` },
  }));
  expect(buildTree([{ ...files, resources }], operators).alike).toHaveLength(1);
});
