import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { checkJson, command, planJson, unwrapped } from '../../test/support/command';
import { managedCluster, PASSWORD, windowsProfile } from '../../test/support/fixtures';
import { brief } from '../../test/support/reports';
import { scratchFile } from '../../test/support/scratch';
import { unreadGap } from '../model/unread-source';

/** Never regenerate it: it stands for the files that users already hold. */
const FROZEN = readFileSync(new URL('../sources/snapshot/version-1.sample.json', import.meta.url), 'utf8');

const withoutTime = (value: object) =>
  JSON.parse(JSON.stringify(value).replace(/"readAt":"[^"]+"/g, '"readAt":null'));
const aks = JSON.stringify(managedCluster('v1api20231001', windowsProfile()));

describe('snapshot', () => {
  it.each([['--demo'], ['-']])('of %s gives the same report and plan', async (source) => {
    const { code, stdout } = await command(['snapshot', source], aks);
    expect([code, stdout.includes(PASSWORD)]).toEqual([0, false]);
    const args = ['--snapshot', scratchFile(stdout)];
    const { report } = await checkJson(args);
    expect(report.sources[0].readAt).toBe(JSON.parse(stdout).sources[0].readAt);
    expect(withoutTime(report)).toEqual(withoutTime((await checkJson([source], aks)).report));
    expect(withoutTime((await planJson(args)).plan)).toEqual(
      withoutTime((await planJson([source], aks)).plan),
    );
    expect((await command(['snapshot', ...args])).stdout).toBe(stdout);
  });

  it('begins with its marker, and says on standard error what it read and what not', async () => {
    const { stdout, stderr } = await command(['snapshot', '--demo']);
    expect(stdout).toMatch(/^{\s"format": "aso-ready-snapshot",\s"formatVersion": 3,/);
    expect(stderr).toMatch(/demo: ASO v2.7.0, \d+ resources[^]*forbidden: vaults/);
  });
});

it('snapshot names an unread source once, however many environments lack it', async () => {
  const taken = JSON.parse((await command(['snapshot', '-'], aks)).stdout);
  const gaps = [unreadGap('https://charts.example.test/a', ['the chart a'], 'Fetch it.')];
  const sources = ['dev', 'prod'].map((name) => ({ ...taken.sources[0], name, gaps }));
  const { stderr } = await command(['snapshot', '--snapshot', '-'], JSON.stringify({ ...taken, sources }));
  expect(stderr.match(/^.*Fetch it/gm)).toEqual([expect.stringContaining('Not checked in dev, prod')]);
});

describe('--snapshot', () => {
  const compact = JSON.stringify(JSON.parse(FROZEN));

  it('does not claim that an older snapshot of files read everything, also once it is written again', async () => {
    const older = readFileSync(
      new URL('../sources/snapshot/less-masked.sample.json', import.meta.url),
      'utf8',
    );
    const rewritten = (await command(['snapshot', '--snapshot', '-'], older)).stdout;
    const fresh = (await command(['snapshot', '-'], aks)).stdout;
    const check = async (snapshot: string) =>
      unwrapped((await command(['check', '--snapshot', '-'], snapshot)).stdout);
    expect(await check(older)).toMatch(/skipped Terraform.*Take a new snapshot/);
    expect(await check(rewritten)).toMatch(/skipped Terraform.*Take a new snapshot/);
    expect(await check(fresh)).not.toContain('Take a new snapshot');

    const { sources, ...head } = JSON.parse(older);
    const harmless = JSON.stringify({ ...head, sources: [{ ...sources[0], gaps: [], resources: [] }] });
    for (const args of [['check'], ['check', '-o', 'junit'], ['plan']]) {
      const { code, stdout } = await command([...args, '--snapshot', '-'], harmless);
      expect([code, stdout]).toEqual([0, expect.stringContaining('it may have skipped files')]);
    }
  });

  it.each([
    ['as it was written', FROZEN],
    ['on one line', compact],
    ['with a byte-order mark and CRLF', `\uFEFF${FROZEN.replaceAll('\n', '\r\n')}`],
    ['in UTF-16', Buffer.from(`\uFEFF${FROZEN}`, 'utf16le')],
    ['with a key from a later release', compact.replace('{', '{"later":1,')],
  ])('opens a file of version 1 %s', async (_, content) => {
    const { report } = await checkJson(['--snapshot', '-', '--target', '2.8'], content);
    expect(brief(report, 'field-retyped')).toEqual([
      'blocker field-retyped v2.8.0 spec.windowsProfile.adminPassword',
    ]);
    expect(report.sources).toMatchObject([
      { name: 'prod', readAt: '2026-01-01T00:00:00.000Z', reader: { subject: 'auditor' } },
    ]);
  });

  it.each([
    ['', 'it is empty'],
    [`password: ${PASSWORD}`, 'it is not JSON'],
    [JSON.stringify([PASSWORD]), 'it is not a snapshot'],
    [JSON.stringify({ schemaVersion: 1, verdict: PASSWORD }), 'a report or a plan'],
    [compact.slice(0, 500), 'cut short'],
    [compact.replace(/"formatVersion":\d/, '"formatVersion":4'), 'format version 4.*upgrade aso-ready'],
    [compact.replace(/"formatVersion":\d/, `"formatVersion":"${PASSWORD}"`), 'damaged at formatVersion'],
    [
      compact.replace('"from":"v2.8.0"', `"from":"${PASSWORD}"`),
      'damaged at sources\\[0\\].resources\\[0\\]',
    ],
    [compact.replace('"namespacePolicies":{', `"namespacePolicies":{"${PASSWORD}":1,`), 'damaged'],
    [JSON.stringify({ ...JSON.parse(FROZEN), sources: [] }), 'damaged at sources'],
  ])('refuses a bad file in one line that quotes none of it (%#)', async (content, cause) => {
    const { code, stdout, stderr } = await command(['check', '--snapshot', scratchFile(content)]);
    expect([code, stdout, stderr.includes(PASSWORD)]).toEqual([1, '', false]);
    expect(stderr).toMatch(new RegExp(`^error: Cannot read the snapshot .*${cause}.*\n$`));
  });

  it.each([
    ['resources', { operator: 'aso' }],
    ['gaps', {}],
  ])('names the first of 50,000 damaged %s', async (key, item) => {
    const snapshot = JSON.parse((await command(['snapshot', '-'], aks)).stdout);
    snapshot.sources[0][key] = Array(50_000).fill(item);
    const { code, stderr } = await command(['check', '--snapshot', '-'], JSON.stringify(snapshot));
    expect([code, stderr]).toEqual([1, expect.stringContaining(`it is damaged at sources[0].${key}[0]`)]);
  });

  it.each([
    [['check', '--snapshot', 'a', '--demo'], /Choose one source/],
    [['plan', '--snapshot', 'a', '-n', 'b'], /Choose one source/],
    [['serve', '--snapshot', 'absent.json'], /absent.json: no such file/],
    [['check', '--snapshot', ''], /is empty/],
    [['diff', '-', '-'], /Only one/],
    [['diff', 'absent.json', '-'], /absent.json: no such file/],
  ])('exits 1 on %j', async (args, cause) => {
    expect(await command(args)).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(cause) });
  });
});
