import { describe, expect, it } from 'vitest';
import { command, unwrapped } from '../../../test/support/command';
import { operators, resourceGroup } from '../../../test/support/fixtures';
import { manifestInventory, manifestReport } from '../../../test/support/reports';
import { scratchFile } from '../../../test/support/scratch';
import { template, templateReport } from '../../../test/support/template-operator';
import { apiOn } from '../../../test/support/views';
import type { Gap } from '../../model/inventory';
import { isUnder, unreadGap } from '../../model/unread-source';
import { linesToAccept } from '../../output/unread-sources';
import { formatSnapshot, takeSnapshot } from '../../sources/snapshot/write';
import { buildReport } from './build';

const BASE = 'https://github.com/acme/mesh';
const unread = (address: string) => unreadGap(address, ['a Kustomize base'], 'Fetch it.');
const inventoryWith = (...gaps: Gap[]) => ({ ...manifestInventory(resourceGroup()), gaps });
const snapshotWith = (...gaps: Gap[]) =>
  scratchFile(formatSnapshot(takeSnapshot([inventoryWith(...gaps)], operators)));
const entry = (url: string, expires = '2999-01-31') => ({ url, reason: 'Only the mesh', expires });
const accepting = (...unreadSources: object[]) => [
  '--waivers',
  scratchFile(JSON.stringify({ unreadSources })),
];

it.each([
  ['https://github.com/acme', BASE, true],
  ['git@github.com:Acme/mesh.git', `${BASE}/releases/download/v1/a.yaml`, true],
  ['github.com/acme/mesh/', 'ssh://github.com/acme/mesh.git//base', true],
  ['https://dev.azure.com/org/project/_git/repo', 'ssh://ssh.dev.azure.com/v3/org/project/repo', true],
  ['Secret flux-system', 'Secret flux-system/values', true],
  ['plugin Vault', 'plugin Vault', true],
  ['plugin Vault', 'plugin VaultSecret', false],
  [BASE, `${BASE}-data`, false],
  [BASE, `${BASE}/../databases`, false],
  ['https://github.com', 'https://github.com.example.test/a', false],
  ['https://', BASE, false],
  ['/', BASE, false],
])('whether %s accepts %s is %s', (prefix, address, expected) => {
  expect(isUnder(prefix, address)).toBe(expected);
});

describe.each([
  ...['table', 'json', 'markdown', 'csv', 'sarif', 'junit', 'html'].map((format) => ['check', format]),
  ['plan', 'markdown'],
  ['diff', 'table'],
])('%s -o %s', (verb, format) => {
  function run(gap: Gap, ...entries: object[]) {
    const file = snapshotWith(gap);
    return command([
      verb,
      ...(verb === 'diff' ? [file, file] : ['--snapshot', file]),
      '-o',
      format,
      ...accepting(...entries),
    ]);
  }

  it('passes with an accepted source, which it still shows', async () => {
    const { code, stdout } = await run(unread(BASE), entry('github.com/acme'), entry('example.test/idle'));
    expect(code).toBe(0);
    expect(
      [BASE, 'Only the mesh', '2999-01-31', 'unused'].filter((words) => !unwrapped(stdout).includes(words)),
    ).toEqual([]);
    expect(stdout).not.toContain('Everything was read');
  });

  it('does not once that has expired, or where the read failed', async () => {
    const expired = await run(unread(BASE), entry(BASE, '2025-01-31'));
    expect([expired.code, expired.stdout]).toEqual([2, expect.stringContaining('expired')]);
    const failed = await run({ reason: 'unreadable', subject: BASE, message: '403.' }, entry(BASE));
    expect([failed.code, failed.stdout]).toEqual([2, expect.stringContaining('unused')]);
  });
});

it('the dashboard is ready too, and names what is accepted', async () => {
  const api = await apiOn([inventoryWith(unread(BASE))], { waivers: [entry(BASE)] });
  expect(await api.get('summary')).toMatchObject({
    verdict: 'ready',
    meaning: 'Nothing blocks in what was read. Accepted as unread: 1 source.',
    unread: { accepted: 1, items: [{ address: BASE }] },
  });
});

it('prints one line for each project, and those lines are enough', async () => {
  const gaps = [
    `${BASE}/releases/download/v1/a.yaml`,
    'ssh://github.com/acme/mesh.git',
    'https://gitlab.example.test/a/b/c/-/raw/main/a.yaml',
    'oci://registry.example.test:5000/charts',
    'Secret a/{b}, #c',
  ].map(unread);
  const lines = linesToAccept(buildReport([inventoryWith(...gaps)], {}, operators), new Date('2027-08-31'));
  expect(lines.map((line) => /url: (.*), reason.* 2028-02-29 }$/.exec(line)?.[1])).toEqual([
    undefined,
    '"Secret a/{b}, #c"',
    BASE,
    'https://gitlab.example.test/a/b/c',
    '"oci://registry.example.test:5000/charts"',
  ]);
  const check = ['check', '--snapshot', snapshotWith(...gaps)];
  const pasted = /^unreadSources:\n(?: .*\n)+/m.exec((await command(check)).stdout)![0];
  expect((await command([...check, '--waivers', scratchFile(pasted)])).code).toBe(0);
});

it.each([
  [{ reason: 'All', expires: '2999-01-01' }, 'unreadSources[0].url: is needed'],
  [{ url: BASE, reason: 'All' }, 'unreadSources[0].expires: is needed'],
  [{ ...entry(BASE), rule: 'version-removed' }, 'Unrecognized key: "rule"'],
])('an entry that is %j stops the run', async (own, message) => {
  const { code, stderr } = await command(['check', '-', ...accepting(own)]);
  expect([code, stderr]).toEqual([1, expect.stringContaining(message)]);
});

it("a Template's chart is an unread source in a file, and none in a cluster", () => {
  const repository = { url: 'https://user:planted@charts.example.test/a?sig=planted', name: 'db' };
  const chart = template(undefined, { helm: { chart: { repository } } });
  const report = manifestReport(chart);
  expect(report.gaps).toMatchObject([{ reason: 'unread-source', subject: 'https://charts.example.test/a' }]);
  expect(JSON.stringify(manifestInventory(chart))).not.toContain('planted');
  expect(manifestReport(chart, { waivers: [entry('charts.example.test')] }).verdict).toBe('ready');
  expect(templateReport([chart]).gaps).toEqual([]);
});
