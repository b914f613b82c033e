import { describe, expect, it } from 'vitest';
import { checkJson, command } from '../../../test/support/command';
import { managedCluster } from '../../../test/support/fixtures';
import { oldCluster } from '../../../test/support/outputs';
import { liveReport } from '../../../test/support/reports';
import { scratchFile } from '../../../test/support/scratch';
import type { Gap } from '../../model/inventory';
import type { Report } from '../../model/report';
import { forbiddenKindGap } from '../../model/unread';

const TARGET = ['--target', '2.20'];
const BY_LABEL = [...TARGET, '--team-label', 'example.com/squad'];
const VAULTS = 'vaults.keyvault.azure.com';

const labels = (team?: string) => ({ 'example.com/squad': team, other: 'not-for-anyone' });
const namespace = (name: string, team?: string) => ({
  apiVersion: 'v1',
  kind: 'Namespace',
  metadata: { name, labels: labels(team) },
});
const clean = (own: string, team?: string) =>
  managedCluster('v1api20240901', {}, 'clean', { namespace: own, labels: labels(team) });
const broken = (own?: string, team?: string) =>
  oldCluster('broken', { namespace: own, labels: labels(team) });
const stream = (...objects: object[]) => objects.map((object) => JSON.stringify(object)).join('\n---\n');
const verdicts = ({ teams = [] }: Report) =>
  Object.fromEntries(teams.map(({ name, teamVerdict }) => [name, teamVerdict]));

describe("a team's verdict", () => {
  it.each<[string, Gap, Record<string, string>]>([
    ['a kind in one namespace', forbiddenKindGap(VAULTS, 'c'), { a: 'ready', c: 'incomplete' }],
    ['a kind everywhere', forbiddenKindGap(VAULTS, null), { a: 'incomplete', c: 'incomplete' }],
    ['the CRDs', { reason: 'crds-unreadable', subject: 'CRDs', message: '' }, { a: 'ready', c: 'ready' }],
    [
      'the operator',
      { reason: 'forbidden', subject: 'deployments.apps', message: '' },
      { a: 'ready', c: 'ready' },
    ],
    [
      'one resource',
      { reason: 'field-unverified', subject: 'ManagedCluster a/clean', message: '' },
      { a: 'incomplete', c: 'ready' },
    ],
    [
      'the cluster',
      { reason: 'unreachable', subject: 'test', message: '' },
      { a: 'incomplete', c: 'incomplete' },
    ],
  ])('when %s could not be read', (_, gap, expected) => {
    const report = liveReport(
      [clean('a'), broken('b')],
      { from: 'v2.17.0', target: 'v2.20.0' },
      { gaps: [gap], namespaces: ['a', 'b', 'c'] },
    );
    expect(verdicts(report)).toEqual({ ...expected, b: 'blocked' });
    for (const { teamVerdict, notChecked } of report.teams!.filter(({ name }) => name !== 'b'))
      expect(notChecked).toEqual(teamVerdict === 'ready' ? [] : [gap.subject]);
  });

  it("goes by the resource's label, and then by its namespace's", async () => {
    const input = stream(namespace('a', 'shop'), namespace('b'), clean('a'), broken('a', 'data'), clean('b'));
    const { report } = await checkJson(['-', ...BY_LABEL], input);
    expect(verdicts(report)).toEqual({ shop: 'ready', data: 'blocked', '(no team)': 'ready' });

    const snapshot = (await command(['snapshot', '-', ...BY_LABEL.slice(2)], input)).stdout;
    expect(snapshot).not.toContain('not-for-anyone');
    expect((await checkJson(['--snapshot', '-', ...BY_LABEL], snapshot)).report.teams).toEqual(report.teams);
    expect((await checkJson(['--snapshot', '-', ...TARGET], snapshot)).report.teams).toEqual(report.teams);

    const { stdout } = await command(['plan', '-', '-o', 'tickets', ...BY_LABEL], input);
    expect(stdout.match(/^# .*:(?= changes)/gm)).toEqual(['# Team data:']);
  });

  it.each([
    ['whose Namespace was not read', BY_LABEL, broken('b'), 'shop'],
    ['without a namespace', TARGET, broken(), 'a'],
  ])('is not ready beside a blocker %s', async (_, flags, stray, team) => {
    const { report, code } = await checkJson(
      ['-', ...flags, '--team', team],
      stream(clean('a', 'shop'), stray),
    );
    expect([code, report.gaps]).toMatchObject([2, [{ reason: 'team-unknown' }]]);
  });

  it('says what a snapshot lacks', async () => {
    const file = scratchFile((await command(['snapshot', '-'], stream(clean('a', 'shop')))).stdout);
    expect(await command(['check', '--snapshot', file, ...BY_LABEL])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('aso-ready snapshot --team-label example.com/squad'),
    });
  });
});

describe('check --team', () => {
  const input = stream(clean('shop'), broken('data'));

  it.each(['table', 'json', 'markdown', 'csv', 'sarif', 'junit', 'html'])(
    'passes a clean team in %s, and says that the installation is blocked',
    async (format) => {
      const { code, stdout } = await command(
        ['check', '-', ...TARGET, '--team', 'shop', '-o', format],
        input,
      );
      expect(code).toBe(0);
      expect(stdout).toContain('team shop');
      expect(stdout).toContain('The installation as a whole is blocked, with 1 blocker outside this team.');
      expect(stdout).not.toContain('broken');
    },
  );

  it('fails the team that is blocked, and names the nearest to one that is unknown', async () => {
    expect((await command(['check', '-', ...TARGET, '--team', 'data'], input)).code).toBe(3);
    expect(await command(['check', '-', ...TARGET, '--team', 'shpo'], input)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Did you mean shop?'),
    });
  });
});
