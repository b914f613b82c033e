import { describe, expect, it } from 'vitest';
import { command, unwrapped } from '../../test/support/command';
import { managedCluster } from '../../test/support/fixtures';
import { oldCluster, WAIVERS } from '../../test/support/outputs';
import { yaml } from '../../test/support/repository';
import { scratchFile, scratchFolder } from '../../test/support/scratch';

const FORMATS = ['table', 'markdown', 'comment', 'csv', 'sarif', 'junit', 'html'];
const TARGET = ['--target', '2.20'];

const documents = (...names: string[]) =>
  names.map((name) => JSON.stringify(oldCluster(name))).join('\n---\n');
const waivers = () => ['--waivers', scratchFile(JSON.stringify({ waivers: WAIVERS }))];

describe.each([...FORMATS.map((format) => ['check', format]), ['plan', 'markdown']])(
  '%s -o %s',
  (verb, format) => {
    const flags = [...TARGET, ...(format === 'table' ? ['--verbose'] : [])];

    it('says what was read, and shows all that was not checked and every waiver', async () => {
      const broken = Array.from({ length: 30 }, (_, index) => `broken-${index}.yaml`);
      const folder = scratchFolder({
        'aks.yaml': documents('aks', 'other'),
        ...Object.fromEntries(
          broken.map((file) => [file, 'apiVersion: resources.azure.com/v1api20200601\nkind: [']),
        ),
      });
      const { code, stdout } = await command([verb!, folder, '-o', format!, ...flags, ...waivers()]);
      expect(code).toBe(3);
      expect(unwrapped(stdout)).toMatch(
        format === 'csv' ? /,31,\d+,2,/ : /31 files, \d+ documents, 2 resources/,
      );
      const expected = [
        ...broken,
        'active',
        'expired',
        'unused',
        ...WAIVERS.flatMap(({ reason, expires }) => [reason, expires]),
      ];
      expect(expected.filter((words) => !unwrapped(stdout).includes(words))).toEqual([]);
    });

    it('does not set ready beside a blocker that is waived', async () => {
      const { code, stdout } = await command(
        [verb!, '-', '-o', format!, ...flags, ...waivers()],
        documents('aks'),
      );
      expect(code).toBe(0);
      expect(stdout).toContain('nothing blocks but what is waived');
      expect(stdout).toMatch(/removes (API version )?v1api20231001/);
      if (verb === 'check') expect(stdout).toMatch(/1 waived blocker/);
    });
  },
);

it.each(['table', 'markdown', 'junit', 'html'])('%s gives the line of the field', async (format) => {
  const input = yaml(managedCluster('v1api20240901', { misspelt: 1 }));
  const line = input.split('\n').findIndex((words) => words.includes('misspelt')) + 1;
  expect((await command(['check', '-', '-o', format], input)).stdout).toContain(`(stdin):${line}`);
});

describe.each(FORMATS)('the gate in %s', (format) => {
  async function gated(before: string[], now: string[]) {
    const baseline = (await command(['check', '-', '-o', 'json', ...TARGET], documents(...before))).stdout;
    return command(
      ['check', '-', '-o', format, ...TARGET, '--verbose', '--baseline', scratchFile(baseline)],
      documents(...now),
    );
  }

  it('says why a blocked cluster passes', async () => {
    const { code, stdout } = await gated(['aks'], ['aks']);
    expect(code).toBe(0);
    expect(stdout).toContain('New since the baseline: nothing. Exit code 0, though the verdict is blocked');
  });

  it('tells the new finding from the known one', async () => {
    const { code, stdout } = await gated(['aks'], ['aks', 'added']);
    expect(code).toBe(3);
    expect(unwrapped(stdout)).toContain(
      'Exit code 3: the gate fails on 1 blocker that the baseline does not excuse.',
    );
    expect(stdout).toMatch(
      format === 'csv'
        ? /,added,.*,true,true,/
        : /blocker \(new\)[^]*?default\/added[^]*blocker \(in baseline\)|blocker \(in baseline\)[^]*?default\/aks[^]*blocker \(new\)[^]*?default\/added/,
    );
  });

  it('says why a ready cluster fails', async () => {
    const { code, stdout } = await command(
      ['check', '-', '-o', format, '--target', '2.17', '--fail-on', 'warning'],
      documents('aks'),
    );
    expect(code).toBe(3);
    expect(stdout).toContain(
      'Exit code 3, though the verdict is ready: --fail-on warning fails on 1 warning.',
    );
  });
});
