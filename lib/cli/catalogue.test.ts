import { readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { gzipSync } from 'node:zlib';
import { describe, expect, it, afterAll, beforeAll } from 'vitest';
import { inventoryOf } from '../../test/support/clusters';
import { checkJson, command } from '../../test/support/command';
import { inGroup, manifest, operators, PASSWORD, resourceGroup } from '../../test/support/fixtures';
import { listen } from '../../test/support/loopback';
import { bundle } from '../../test/support/releases';
import { brief, briefGaps } from '../../test/support/reports';
import { scratchFile, scratchFolder } from '../../test/support/scratch';
import { readAddedReleases } from '../catalogue/store/data-folder';
import { buildReport } from '../engine/report/build';
import { assetUrlOf } from './fetch';
import { loadOperators } from './operators';

const BUNDLE = bundle('v2.21.0');
const tagged = JSON.stringify({ ...resourceGroup(), spec: { location: 'westeurope', tags: { team: 'a' } } });

const server = createServer((request, response) => {
  if (request.url === '/moved') response.writeHead(302, { location: '/crds.yaml' }).end();
  else if (request.url === '/crds.yaml') response.end(BUNDLE);
  else if (request.url === '/cut')
    response
      .writeHead(200, { 'content-length': BUNDLE.length })
      .write(BUNDLE.slice(0, 1000), () => response.destroy());
  else response.writeHead(404).end();
});
let origin: string;
beforeAll(async () => {
  origin = `http://127.0.0.1:${await listen(server)}`;
});
afterAll(() => server.close().closeAllConnections());

function inNewFolder() {
  const folder = scratchFolder();
  return {
    folder,
    add: (...args: string[]) => command(['catalogue', 'add', ...args, '--data-dir', folder]),
    check: (input: string, ...args: string[]) => checkJson(['-', '--data-dir', folder, ...args], input),
  };
}

describe('catalogue add', () => {
  it.each([
    ['a file', () => scratchFile(BUNDLE, 'crds.yaml')],
    ['a gzipped file', () => scratchFile(gzipSync(BUNDLE), 'crds.yaml.gz')],
    [
      'a file as Windows saves it',
      () => scratchFile(`\uFEFF${BUNDLE.replaceAll('\n', '\r\n')}`, 'crds.yaml'),
    ],
    ['an address that redirects', () => `${origin}/moved`],
  ])('can check a release that only notes describe, from %s', async (_, place) => {
    const { add, check } = inNewFolder();
    const before = await check(tagged, '--target', '2.21');
    expect([before.code, before.report.gaps[0].message]).toEqual([
      2,
      expect.stringContaining('aso-ready catalogue add v2.21.0'),
    ]);

    expect((await add('2.21', place())).code).toBe(0);
    const { report } = await check(tagged);
    expect([report.gaps, brief(report), report.findings[0].note?.documented]).toEqual([
      [],
      ['blocker field-removed v2.21.0 spec.tags'],
      false,
    ]);
    expect((await check(JSON.stringify(resourceGroup()), '--target', '2.21.1')).code).toBe(0);
    expect(briefGaps((await check(tagged, '--target', '2.22')).report)).toEqual(['no-schemas v2.22.0']);
  });

  it("asks upstream's release for the asset by default", () => {
    expect(assetUrlOf('v2.21.0', {}, operators[0])).toBe(
      'https://github.com/Azure/azure-service-operator/releases/download/v2.21.0/azureserviceoperator_customresourcedefinitions_v2.21.0.yaml',
    );
  });

  it('teaches a future release, while the notes of those before it stay in force', async () => {
    const { add, check, folder } = inNewFolder();
    const added = await add('2.30', scratchFile(bundle('v2.30.0', ({ kind }) => kind !== 'Fleet')));
    expect(added.stdout).toContain('It drops Fleet.containerservice.azure.com.');

    const objects = [
      inGroup('containerservice/v1api20250301/Fleet', 'fleet'),
      manifest('dbformariadb/v1api20180601/Database', 'db', { owner: { name: 'server' } }),
      manifest('shop/v20270101/Cart', 'cart', { vault: PASSWORD }),
    ];
    const { report, stdout } = await check(JSON.stringify(objects));
    expect(brief(report).sort()).toEqual([
      'blocker already-invalid null spec.vault',
      'blocker kind-removed v2.22.0 kind',
      'blocker kind-removed v2.30.0 kind',
    ]);
    expect([report.gaps, stdout.includes(PASSWORD)]).toEqual([[], false]);
    expect((await command(['catalogue', 'list', '--data-dir', folder])).stdout).toMatch(
      /v2.22.0 +2026-11-02 +notes alone\nv2.30.0 +- +added schemas\n$/,
    );
  });

  it.each([
    ['no such file', () => ['2.21', '/no/such/file'], /no such file/],
    ['no such asset', () => ['2.21', `${origin}/none?token=${PASSWORD}`], /answered 404/],
    ['a download that is cut off', () => ['2.21', `${origin}/cut`], /Cannot read/],
    [
      'text that is not YAML',
      () => ['2.21', scratchFile(`a: 1\n b: ${PASSWORD}`)],
      /not valid YAML at line 2/,
    ],
    [
      'YAML without CRDs',
      () => ['2.21', scratchFile('kind: Deployment')],
      /holds no CustomResourceDefinition/,
    ],
    ["another release's asset", () => ['2.22', scratchFile(BUNDLE)], /labelled v2.21.0, not v2.22.0/],
    [
      'a part of the asset',
      () => ['2.21', scratchFile(bundle('v2.21.0', ({ group }) => group < 'synapse'))],
      /not look like upstream's whole CRD asset/,
    ],
    ['an old release', () => ['1.0', scratchFile(BUNDLE)], /Only a release after v2.20.0/],
    ['no release', () => ['latest'], /not a release/],
  ])('refuses %s, and stores nothing', async (_, args, cause) => {
    const { add, folder } = inNewFolder();
    const { code, stderr } = await add(...args());
    expect([code, stderr, readdirSync(folder)]).toEqual([1, expect.stringMatching(cause), []]);
    expect(stderr).not.toContain(PASSWORD);
  });

  it('takes the word of a user who says that many kinds are dropped', async () => {
    const file = scratchFile(bundle('v2.21.0', ({ group }) => group < 'synapse'));
    expect((await inNewFolder().add('2.21', file, '--accept-dropped-kinds')).stdout).toContain(
      'Site.web.azure.com',
    );
  });

  it('checks a cluster by the notes of the releases in between, and leaves those that it does not know not checked', async () => {
    const { add, folder } = inNewFolder();
    for (const release of ['v2.22.0', 'v2.25.0'])
      await add(release, scratchFile(bundle(release, () => true, false)));
    const inventory = inventoryOf({
      release: 'v2.20.0',
      crds: { 'cache/RedisEnterprise': ['v1api20230701storage'] },
    });
    const reportFor = (target: string) =>
      buildReport([inventory], { target }, loadOperators(readAddedReleases(folder)));

    expect(reportFor('v2.22.0').findings[0]).toMatchObject({
      severity: 'blocker',
      release: 'v2.21.0',
      remedy: expect.stringContaining('v2.17.0 to v2.20.0'),
    });
    expect(['v2.22.0', 'v2.25.0'].map((target) => briefGaps(reportFor(target)))).toEqual([
      [],
      ['no-schemas v2.23.0', 'no-schemas v2.24.0'],
    ]);
  });

  it('has nothing to do for a release that it has', async () => {
    expect(await inNewFolder().add('2.20')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('already has'),
    });
  });
});

describe('an added release', () => {
  const checkWith = (content: string) =>
    command(['check', '-', '--data-dir', scratchFolder({ 'catalogue/aso/v2.23.0.json': content })], tagged);

  // Users keep files like this one. It must open for ever, so never edit it.
  it('of format 1 opens', async () => {
    const { code, stdout } = await checkWith(
      '{"formatVersion":1,"release":"v2.23.0","index":{"formatVersion":1,"releases":["v2.23.0"],"kinds":[{"group":"resources.azure.com","kind":"ResourceGroup","plural":"resourcegroups","owner":null,"armType":"Microsoft.Resources/resourceGroups","fixedName":null,"served":{"from":"v2.23.0","until":null},"storage":[["v2.23.0","v1api20200601"]],"versions":{"v1api20200601":{"from":"v2.23.0","until":null}}}]},"groups":{"resources.azure.com":{"formatVersion":1,"kinds":{"ResourceGroup":{"secretFields":{},"versions":{"v1api20200601":{"spec":[["v2.23.0",1]]}}}},"schemas":[{"type":"string"},{"type":"object","fields":{"location":0}}]}}}',
    );
    expect([code, stdout]).toEqual([3, expect.stringContaining('v2.23.0 removes the field spec.tags')]);
  });

  it.each([
    ['{"formatVersion":1,"rele', /v2.23.0.json is damaged/],
    ['{"formatVersion":2}', /written by a newer aso-ready/],
  ])('that reads %s stops the run', async (content, cause) => {
    expect(await checkWith(content)).toMatchObject({ code: 1, stderr: expect.stringMatching(cause) });
  });
});
