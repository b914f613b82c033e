import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { buildCatalogue } from '../../lib/catalogue/builder/build';
import type { Schema } from '../../lib/model/schema';
import { PACKAGE_ROOT } from '../../lib/model/util/package-root';
import { writeCatalogue } from '../../scripts/write-catalogue';
import { crdOf } from '../support/crds';
import { findExecutable, installFromConda } from '../support/executables';
import { runScript, startGitHub } from '../support/github';
import { git, repositoryOf } from '../support/gitops';
import { CHART, HELM } from '../support/helm';
import { scratchFolder } from '../support/scratch';

const read = (...segments: string[]) => readFileSync(path.join(...segments), 'utf8');
const REPOSITORY = '/repos/owner/aso-ready';

function findActionlint() {
  const prefix = path.join(PACKAGE_ROOT, '.cache', 'actionlint');
  const find = () => findExecutable('actionlint') ?? findExecutable('actionlint', [path.join(prefix, 'bin')]);
  if (!find()) installFromConda(prefix, ['actionlint']);
  return find();
}
const ACTIONLINT = findActionlint();

it.skipIf(!ACTIONLINT)("actionlint passes the workflows, and the manual's with action.yml", () => {
  const example = /```yaml\n(name: aso-ready\n[^]*?)```/.exec(read(PACKAGE_ROOT, 'docs/gitops.md'))![1];
  const folder = repositoryOf({
    '.github/workflows/example.yml': example.replace('OWNER/aso-ready@REF', './'),
    'action.yml': read(PACKAGE_ROOT, 'action.yml'),
  });
  for (const part of ['.github', 'scripts/ci'])
    cpSync(path.join(PACKAGE_ROOT, part), path.join(folder, part), { recursive: true });
  expect(spawnSync(ACTIONLINT!, { cwd: folder, encoding: 'utf8' })).toMatchObject({ stdout: '', status: 0 });
});

describe.skipIf(!HELM)('a release', () => {
  const { version } = JSON.parse(read(PACKAGE_ROOT, 'package.json'));
  const tag = `v${version}`;
  const ASSETS = [`${version}.cdx.json`, `${version}.tgz`, `chart-${version}.tgz`].map(
    (name) => `aso-ready-${name}`,
  );
  let clone: string;
  let folder: string;

  // package.test.ts packs the whole build.
  beforeAll(async () => {
    clone = scratchFolder({ 'CHANGELOG.md': `# Changelog\n\n## ${version}\n\nNew.\n\n## 0.0.1\n\nOld.\n` });
    for (const part of ['package.json', 'bin', 'dist/sbom.cdx.json', path.relative(PACKAGE_ROOT, CHART)])
      cpSync(path.join(PACKAGE_ROOT, part), path.join(clone, part), { recursive: true });
    folder = scratchFolder();
    const args = ['release/assemble.ts', tag, folder, '--repository', 'registry.example/Owner/aso-ready'];
    expect(await runScript(args, clone)).toMatchObject({ code: 0, stderr: '' });
  });

  it('has a checksum for each file, and a chart that names its image', () => {
    const sumOf = (name: string) =>
      createHash('sha256')
        .update(readFileSync(path.join(folder, name)))
        .digest('hex');
    expect(read(folder, 'SHA256SUMS')).toBe(ASSETS.map((name) => `${sumOf(name)}  ${name}\n`).join(''));
    const rendered = execFileSync(HELM!, ['template', path.join(folder, ASSETS[2]), '--set=auth.mode=none']);
    expect(rendered.toString()).toContain(`image: "registry.example/owner/aso-ready:${version}"`);
  });

  it('is refused under another tag, and without notes', async () => {
    const refusal = async (name: string) =>
      (await runScript(['release/assemble.ts', name, scratchFolder()], clone)).stderr;
    expect(await refusal('v99.0.0')).toContain(`the tag must be ${tag}`);
    writeFileSync(path.join(clone, 'CHANGELOG.md'), '## Unreleased\n');
    expect(await refusal(tag)).toContain(`no heading "## ${version}"`);
  });

  async function publish(earlier: object[], from = folder) {
    const { requests, variables } = await startGitHub((request, url) =>
      request.startsWith('GET') ? earlier : { id: 2, upload_url: `${url}/upload{?name,label}` },
    );
    return { requests, ...(await runScript(['release/publish.js', from], clone, variables)) };
  }

  it('is a draft until every file is up, and replaces the draft of a failed run', async () => {
    const { code, stderr, requests } = await publish([{ id: 1, tag_name: tag, draft: true }]);
    expect(code, stderr).toBe(0);
    expect(requests.slice(1).map(({ request }) => request)).toEqual([
      `DELETE ${REPOSITORY}/releases/1`,
      `POST ${REPOSITORY}/releases`,
      ...[...ASSETS, 'SHA256SUMS'].map((name) => `POST /upload?name=${name}`),
      `PATCH ${REPOSITORY}/releases/2`,
    ]);
    expect(JSON.parse(requests[2].body.toString())).toMatchObject({
      tag_name: tag,
      body: 'New.',
      draft: true,
    });
    expect(requests[4].body).toEqual(readFileSync(path.join(folder, ASSETS[1])));
  });

  it('is never published twice, or with a file that has changed', async () => {
    expect(await publish([{ id: 1, tag_name: tag, draft: false }])).toMatchObject({
      stderr: expect.stringContaining('released already'),
      requests: [{}],
    });
    const changed = scratchFolder();
    cpSync(folder, changed, { recursive: true });
    appendFileSync(path.join(changed, ASSETS[1]), 'x');
    expect(await publish([], changed)).toMatchObject({
      stderr: expect.stringContaining('its checksum'),
      requests: [],
    });
  });
});

describe('the scheduled update of the catalogue', () => {
  const SPEC = { type: 'object', fields: { size: { type: 'string' } } } satisfies Schema;
  const crd = (kind: string, specs: Record<string, Schema>, group = 'shop.azure.com') =>
    crdOf(group, kind, Object.entries(specs), Object.keys(specs).at(-1)!);
  const BUNDLES: Record<string, object[]> = {
    'v2.1.0': [crd('Cart', { v20200101: SPEC, v20210101: SPEC }), crd('Till', { v20200101: SPEC })],
    'v2.2.0': [
      crd('Cart', { v20210101: { ...SPEC, required: ['size'] }, v20220101: SPEC }),
      crd('Van', { v20220101: SPEC }, 'road.azure.com'),
    ],
  };
  const assetOf = (release: string) => `azureserviceoperator_customresourcedefinitions_${release}.yaml`;
  const published = (release: string, more = {}) => ({
    tag_name: release,
    draft: false,
    prerelease: false,
    published_at: '2030-01-02T03:04:05Z',
    assets: [{ name: assetOf(release) }],
    ...more,
  });

  async function update(releases: object[], pulls: object[] = []) {
    const origin = repositoryOf({
      'catalogue/aso/notes/releases.json': JSON.stringify({ dates: { 'v2.1.0': '2029-01-01' } }),
      'deploy/chart/role-rules.yaml': '',
    });
    const catalogue = buildCatalogue([{ release: 'v2.1.0', documents: BUNDLES['v2.1.0'] }]);
    writeCatalogue(catalogue, path.join(origin, 'catalogue/aso'));
    git(origin, 'add', '.');
    git(origin, 'commit', '-m', 'Start');
    const gitHub = await startGitHub((request) => {
      if (request.includes('/pulls')) return request.startsWith('GET') ? pulls : { html_url: 'the-address' };
      if (request.includes('/repos/Azure/')) return releases;
      return BUNDLES[request.split('/')[2]]?.map((one) => JSON.stringify(one)).join('\n---\n');
    });
    // Each job has a clone of its own.
    async function job(script: string) {
      const clone = scratchFolder();
      git(clone, 'clone', origin, '.');
      return { clone, ...(await runScript([script, folder], clone, gitHub.variables)) };
    }
    const folder = path.join(scratchFolder(), 'proposal');
    const propose = () => job('release/propose.js');
    return { origin, folder, propose, ...gitHub, ...(await job('update-catalogue/index.ts')) };
  }

  it('opens one pull request, which says what a release changes', async () => {
    const pulls: object[] = [];
    const { origin, propose, requests, stderr } = await update(
      ['v2.2.0', 'v2.1.1', 'v2.1.0'].map((release) => published(release)),
      pulls,
    );
    expect(stderr).toBe('');
    expect(await propose()).toMatchObject({ stdout: 'Opened the-address\n' });
    const { head, base, body } = JSON.parse(requests.at(-1)!.body.toString());
    expect([head, base]).toEqual(['catalogue/v2.2.0-v2.1.1', 'main']);
    for (const section of [
      'Removed kinds (1)\n\n- `Till.shop.azure.com`',
      'Removed versions (1)\n\n- `Cart.shop.azure.com` `v20200101`',
      'Stricter fields (1)\n\n- `Cart.shop.azure.com` `v20210101`: `spec.size` required',
      'New kinds (1)\n\n- `Van.road.azure.com`',
      'New versions (1)\n\n- `Cart.shop.azure.com` `v20220101`',
    ])
      expect(body).toContain(`## v2.2.0: ${section}`);

    git(origin, 'checkout', head);
    expect(readdirSync(path.join(origin, 'catalogue/aso/groups'))).toContain('road.azure.com.json');
    expect(read(origin, 'deploy/chart/role-rules.yaml')).toContain('road.azure.com');
    expect(JSON.parse(read(origin, 'catalogue/aso/notes/releases.json')).dates).toEqual({
      'v2.1.0': '2029-01-01',
      'v2.1.1': '2030-01-02',
      'v2.2.0': '2030-01-02',
    });
    expect(
      requests.filter(({ request, authorization }) => request.includes('/download/') && authorization),
    ).toEqual([]);

    pulls.push({ html_url: 'the-address' });
    expect(await propose()).toMatchObject({ stdout: 'Already proposed: the-address\n' });
  });

  it('waits for a release to be stable and to have its CRDs', async () => {
    const { code, folder } = await update([
      published('v2.1.0'),
      published('v2.2.0', { assets: [] }),
      published('v2.3.0', { prerelease: true }),
      published('experimental'),
    ]);
    expect([code, existsSync(folder)]).toEqual([0, false]);
  });

  it('changes nothing where a download fails', async () => {
    const { code, stderr, clone } = await update([published('v2.3.0')]);
    expect([code, git(clone, 'status', '--porcelain')]).toEqual([1, '']);
    expect(stderr).toContain('Cannot download the CRDs of v2.3.0: the server answered 404');
  });
});
