import { describe, expect, it } from 'vitest';
import { checkJson, command } from '../../test/support/command';
import { managedCluster, PASSWORD, resourceGroup, windowsProfile } from '../../test/support/fixtures';
import { csvRows } from '../../test/support/outputs';
import { scratchFile } from '../../test/support/scratch';
import { COLUMN_KEYS, type Column } from '../model/columns';

type Listed = Record<Column | 'id', string | null> & { details: Partial<Record<Column, string>> };

async function listed(args: string[], objects: object[] = []) {
  const { stdout, code } = await command(['inventory', '-o', 'json', ...args], JSON.stringify(objects));
  return { code, ...(JSON.parse(stdout) as { resources: Listed[]; undecided: number }) };
}

describe('inventory', () => {
  it('lists what check reads, also from a snapshot, and exits 2 for what it could not', async () => {
    const { resources, code } = await listed(['--demo']);
    const { report } = await checkJson(['--demo']);
    expect(resources.map(({ id }) => id)).toEqual(report.resources.map(({ id }) => id));
    expect(code).toBe(2);
    expect(resources.find(({ name }) => name === 'aks-prod')).toMatchObject({
      team: 'aks-platform',
      apiVersion: 'v1api20231001',
      removedIn: 'v2.18.0',
      subscription: expect.stringMatching(/^[\da-f-]{36}$/),
      resourceGroup: expect.stringMatching(/^rg-/),
      reconcilePolicy: 'manage',
      health: 'healthy',
      age: expect.stringMatching(/^\d+d$/),
    });
    const snapshot = scratchFile((await command(['snapshot', '--demo'])).stdout);
    expect((await listed(['--snapshot', snapshot])).resources).toEqual(resources);
  });

  it.each(['table', 'csv', 'json'])('-o %s names its filter and what was not read', async (format) => {
    const { stdout } = await command(['inventory', '--demo', '-o', format, '--where', 'stability=preview']);
    expect(stdout).toContain('stability=preview');
    expect(stdout).toContain('vaults.keyvault.azure.com');
  });

  it('answers each question of its help', async () => {
    const help = (await command(['inventory', '--help'])).stdout;
    const [deleted, global, preview] = await Promise.all(
      [...help.matchAll(/aso-ready inventory (--where.*)/g)].map(
        async ([, flags]) => (await listed(['--demo', ...flags!.split(' ')])).resources,
      ),
    );
    const { resources } = await listed(['--demo']);
    expect(deleted!.map(({ name }) => name)).toContain('aks-prod');
    expect(global!.map(({ name }) => name)).toContain('aks-prod');
    expect(global!.filter(({ credential }) => credential !== 'global')).toEqual([]);
    expect(preview).toEqual(resources.filter(({ apiVersion }) => /preview|alpha\d$/.test(apiVersion ?? '')));
    expect(preview).not.toEqual([]);
  });

  it('guesses nothing that a manifest does not say, and counts what a filter cannot decide', async () => {
    const objects = [resourceGroup(), managedCluster('v1api20240901')];
    const { resources, code } = await listed(['-', '--where', 'kind=managedcluster'], objects);
    expect(code).toBe(0);
    const open = ['subscription', 'armId', 'reconcilePolicy', 'onNamespaceDelete', 'health', 'age'];
    expect(resources).toMatchObject([Object.fromEntries(open.map((column) => [column, 'unknown']))]);
    expect(await listed(['-', '--where', 'on-namespace-delete=deleted'], objects)).toMatchObject({
      resources: [],
      undecided: 2,
    });
  });

  it('sorts, groups and shows the chosen columns', async () => {
    const objects = [10, 2, 1].map((number) =>
      managedCluster('v1api20240901', {}, `c${number}`, { namespace: number > 1 ? 'b' : 'a' }),
    );
    const flags = ['--columns', 'name', '--sort', '-name', '--group-by', 'namespace'];
    expect((await command(['inventory', '-', ...flags], JSON.stringify(objects))).stdout).toContain(
      'Namespace b: 2 resources\n  NAME\n  c10\n  c2\n\nNamespace a: 1 resource\n',
    );
    expect((await listed(['-', '-n', 'a'], objects)).resources).toMatchObject([{ name: 'c1' }]);
  });

  it('shows no secret, and keeps a cell text', async () => {
    const metadata = { labels: { team: `password=${PASSWORD}`, other: PASSWORD } };
    const input = JSON.stringify(managedCluster('v1api20231001', windowsProfile(), '=1+1', metadata));
    const { stdout } = await command(['inventory', '-', '-o', 'csv', '--team-label', 'team'], input);
    expect(stdout).not.toContain(PASSWORD);
    expect(csvRows(stdout)[0]).toMatchObject({ record: 'resource', name: "'=1+1", team: 'unknown' });
    expect(Object.keys(csvRows(stdout)[0]!)).toEqual(['record', ...COLUMN_KEYS, 'message']);
  });

  it.each([
    [['--columns', 'regoin'], 'Did you mean region?'],
    [['--where', 'preview'], 'Write COLUMN=VALUE'],
    [['--team-label', 'team=a'], 'key of a label'],
  ])('refuses %j', async (flags, words) => {
    expect(await command(['inventory', '--demo', ...flags])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(words),
    });
  });

  it('says so when no resource has a value', async () => {
    expect((await command(['inventory', '--demo', '--where', 'stability=preveiw'])).stdout).toContain(
      'No resource has stability=preveiw. Did you mean preview?',
    );
  });
});
