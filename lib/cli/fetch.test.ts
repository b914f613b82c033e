import { readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { inventoryOf } from '../../test/support/clusters';
import { checkJson, command } from '../../test/support/command';
import { operators, PASSWORD, resourceGroup } from '../../test/support/fixtures';
import { startMirror } from '../../test/support/releases';
import { brief, briefGaps } from '../../test/support/reports';
import { scratchFile, scratchFolder } from '../../test/support/scratch';
import { formatSnapshot, takeSnapshot } from '../sources/snapshot/write';

const RELEASES = ['v2.21.0', 'v2.22.0', 'v2.23.0', 'v2.24.0', 'v2.24.1'];
const plain = JSON.stringify(resourceGroup());
const tagged = JSON.stringify({ ...resourceGroup(), spec: { location: 'westeurope', tags: { team: 'a' } } });
const snapshotOn = (release: string) => formatSnapshot(takeSnapshot([inventoryOf({ release })], operators));

async function withMirror(releases = RELEASES, folder = scratchFolder()) {
  const cache = await startMirror(releases);
  const flags = ['--data-dir', folder, '--releases-url', `${cache.url}/`];
  const check = (input: string, ...args: string[]) => checkJson([...args, ...flags], input);
  return { ...cache, folder, flags, check };
}

it('without --fetch, asks no server, and names the command for a target newer than the catalogue', async () => {
  const { check, asked } = await withMirror();
  const { code, report } = await check(plain, '-', '--target', '2.23');
  expect([code, briefGaps(report), asked]).toEqual([2, ['no-schemas v2.23.0'], []]);
  expect(report.gaps[0].message).toMatch(/--fetch, or run: aso-ready catalogue add v2.23.0$/);
});

it('downloads the target and the releases on the way, once', async () => {
  const { check, asked } = await withMirror();
  for (const flags of [['--fetch'], ['--fetch'], []]) {
    const { report } = await check(tagged, '-', '--target', '2.23', ...flags);
    expect([brief(report), report.gaps]).toEqual([['blocker field-removed v2.21.0 spec.tags'], []]);
  }
  expect(asked).toEqual(['v2.23.0', 'v2.22.0', 'v2.21.0']);
});

it.each([
  ['--target 2.20', []],
  ['', ['v2.22.0', 'v2.21.0']],
  ['--from 2.23 --target 2.24.1', ['v2.24.1', 'v2.23.0']],
  ['--from 2.24', ['v2.24.0']],
])('with "%s", downloads %j, and can then be ready', async (flags, releases) => {
  const { check, asked } = await withMirror();
  const { code } = await check(plain, '-', '--fetch', ...flags.split(' ').filter(Boolean));
  expect([code, asked]).toEqual([0, releases]);
});

it('downloads an installed release that only the source names', async () => {
  const { check, asked } = await withMirror();
  const { report } = await check(snapshotOn('v2.24.0'), '--snapshot', '-', '--fetch');
  expect([report.gaps, report.sources[0].operators[0].target, asked[2]]).toEqual([[], 'v2.24.0', 'v2.24.0']);
});

it('exits 1 when the target cannot be had, and quotes no password', async () => {
  const { host, folder } = await withMirror();
  const args = ['check', '-', '--fetch', '--target', '2.30', '--data-dir', folder, '--releases-url'];
  for (const [url, cause] of [
    [`http://me:${PASSWORD}@${host}/aso`, /v2.30.0.yaml: the server answered 404/],
    [`ftp://me:${PASSWORD}@${host}`, /must be an http or https address/],
  ] as const) {
    const { code, stderr } = await command([...args, url], plain);
    expect([code, stderr, readdirSync(folder)]).toEqual([1, expect.stringMatching(cause), []]);
    expect(stderr).not.toContain(PASSWORD);
  }
});

it('leaves a release on the way not checked if it cannot be had', async () => {
  const { check } = await withMirror(RELEASES.filter((release) => release !== 'v2.23.0'));
  const { report, stderr } = await check(
    snapshotOn('v2.20.0'),
    '--snapshot',
    '-',
    '--fetch',
    '--target',
    '2.24',
  );
  expect(briefGaps(report)).toEqual(['no-schemas v2.23.0']);
  expect(stderr).toMatch(/without the schemas of v2.23.0.*404/);
});

it('uses what it cannot keep, and says so', async () => {
  const { check } = await withMirror(RELEASES, path.join(scratchFile(''), 'data'));
  const { code, stderr } = await check(plain, '-', '--fetch', '--target', '2.21');
  expect([code, stderr]).toEqual([
    0,
    expect.stringMatching(/Cannot write to .*v2.21.0 is used for this run/),
  ]);
});

it('takes the newest release with schemas if none is named and none can be downloaded', async () => {
  const { code, stderr, report } = await checkJson(['-', '--fetch'], JSON.stringify(resourceGroup()));
  expect([code, report.sources[0].operators[0].target]).toEqual([0, 'v2.20.0']);
  expect(stderr).toContain('going on without the schemas');
});
