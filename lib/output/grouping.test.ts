import { describe, expect, it } from 'vitest';
import { checkJson, command } from '../../test/support/command';
import { inGroup, manifest } from '../../test/support/fixtures';
import { fromChart, oldCluster, WAIVERS } from '../../test/support/outputs';
import { manifestReport } from '../../test/support/reports';
import { groupFindings, GROUPINGS } from './grouping';

const target = 'v2.20.0';
const chart = JSON.stringify(
  Array.from({ length: 400 }, (_, index) =>
    oldCluster(`aks-${index}`, {
      namespace: `team-${index % 7}`,
      ...fromChart(`aks-2-go-1.${index % 2}.0-rc.1`),
    }),
  ),
);

describe('grouping', () => {
  it.each([['table', '--group-by', 'producer'], ['markdown'], ['html']])(
    'reads 400 findings of one chart as one fix in %s',
    async (...flags) => {
      const { stdout } = await command(['check', '-', '--target', target, '-o', ...flags], chart);
      expect(stdout).toContain('Helm chart aks-2-go (1.0.0-rc.1, 1.1.0-rc.1)');
      expect(stdout).toMatch(
        /version-removed.*400 findings[^]*and 39\d more|version-removed]\n.*400 resources.*and 39\d more/,
      );
      expect(stdout.match(/Change apiVersion/g)).toHaveLength(1);
    },
  );

  it('adds groups to the JSON only when asked', async () => {
    const plain = await checkJson(['-', '--target', target], chart);
    const { report } = await checkJson(['-', '--target', target, '--group-by', 'producer'], chart);
    const findings = report.findings.filter(({ severity }) => severity === 'blocker').map(({ id }) => id);
    expect(plain.report).not.toHaveProperty('groups');
    expect(report).toMatchObject({ groups: [{ type: 'producer' }] });
    expect(report).toHaveProperty('groups.0.fixes.0.findings', findings);
  });

  it.each(GROUPINGS)('puts each finding in one group by %s', async (by) => {
    const { report } = await checkJson(['--demo']);
    const groups = groupFindings(report, by);
    const ids = groups.flatMap(({ fixes }) => fixes.flatMap(({ findings }) => findings.map(({ id }) => id)));
    expect(ids.sort()).toEqual(report.findings.map(({ id }) => id).sort());
    expect(groups[0]!.type).toBe(by === 'rule' || by === 'release' ? by : 'installation');
  });

  it('falls back on the namespace, and keeps like-named Kustomizations of two namespaces apart', () => {
    const flux = (namespace: string) => ({
      labels: {
        'kustomize.toolkit.fluxcd.io/name': 'apps-1.2',
        'kustomize.toolkit.fluxcd.io/namespace': namespace,
      },
    });
    const report = manifestReport([oldCluster('a', flux('x')), oldCluster('b', flux('y')), oldCluster('c')], {
      target,
    });
    const titles = (by: 'producer' | 'namespace') =>
      groupFindings(report, by)
        .map(({ title }) => title)
        .sort();
    expect(titles('producer')).toEqual([
      'Flux Kustomization x/apps-1.2',
      'Flux Kustomization y/apps-1.2',
      'Part of namespace default',
    ]);
    expect(titles('namespace')).toEqual(['Namespace default']);
  });

  it('keeps a waived finding apart from its like, and after it', () => {
    const report = manifestReport([oldCluster(), oldCluster('other')], { target, waivers: WAIVERS });
    const [first, second] = groupFindings(report, 'producer')[0]!.fixes;
    expect([first!.findings, second!.findings]).toMatchObject([
      [{ waiver: null }],
      [{ waiver: { expires: '2999-01-31' } }],
    ]);
  });

  it('joins fixes that differ in a count, and warns of the widest deletion', () => {
    const servers = ['a', 'b', 'c'].map((name) => inGroup('dbformariadb/v1api20180601/Server', name));
    const databases = ['b', 'c', 'c'].map((name, index) =>
      manifest('dbformariadb/v1api20180601/Database', `db${index}`, { owner: { name } }),
    );
    const report = manifestReport([...servers, ...databases], { target: 'v2.22.0' });
    const fixes = groupFindings(report, 'rule').find(({ title }) => title === 'Rule kind-removed')!.fixes;
    expect(fixes.map(({ findings }) => findings.length)).toEqual([6]);
    expect(fixes[0]!.advice).toMatch(
      /every object that it owns \(up to 2 resources under it here.*a GitOps tool can undo it\.$/,
    );
  });
});
