import { existsSync, readdirSync, readFileSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { Header } from 'tar';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { HELM, KUSTOMIZE } from '../../../../test/support/build-tools';
import { command } from '../../../../test/support/command';
import { startForwardProxy } from '../../../../test/support/forward-proxy';
import {
  chartFiles,
  fluxKustomization,
  fluxSource,
  git,
  helmRelease,
  repositoryOf,
} from '../../../../test/support/gitops';
import { base64 } from '../../../../test/support/loopback';
import {
  artifactOf,
  chartRepositoryOf,
  commitTo,
  digestOf,
  gitBackend,
  historyOf,
  manifestOf,
  serving,
  startRegistry,
  startServer,
  withLogin,
} from '../../../../test/support/remote-servers';
import { checkFolder, folderOf, yaml, type Files } from '../../../../test/support/repository';
import { scratchFile, scratchFolder } from '../../../../test/support/scratch';
import { once } from '../../../model/util/collections';
import { remotesOpener } from '.';
import { FETCH_LIMITS } from './limits';

const APPS = 'https://git.example.test/acme/apps';
/** One whose schemas are built in, so that --fetch has only sources to fetch. */
const TARGET = ['--target', '2.20'];
const LONG_NAME = `${'folder-'.repeat(10)}/${'file-'.repeat(10)}.yaml`;

function group(name: string) {
  const metadata = { name, namespace: 'default' };
  return yaml({
    apiVersion: 'resources.azure.com/v1api20200601',
    kind: 'ResourceGroup',
    metadata,
    spec: { location: 'westeurope' },
  });
}

function base(name: string): Files {
  return { 'base/kustomization.yaml': { resources: ['group.yaml'] }, 'base/group.yaml': group(name) };
}

function using(...resources: string[]): Files {
  return { 'kustomization.yaml': { resources } };
}

function deploying(
  kind: string,
  url: string,
  ref: object = kind === 'GitRepository' ? { branch: 'main' } : {},
): Files {
  const sourceRef = { kind, name: 'apps' };
  return {
    'flux.yaml': [fluxSource(kind, 'apps', url, { ref }), fluxKustomization('apps', './base', { sourceRef })],
  };
}

function releasing(url: string, version?: string): Files {
  const chart = { version, sourceRef: { kind: 'HelmRepository', name: 'charts' } };
  return { 'flux.yaml': [fluxSource('HelmRepository', 'charts', url), helmRelease('db', 'db', {}, chart)] };
}

async function check(files: Files, flags = ['--fetch'], data = scratchFolder()) {
  const result = await checkFolder(repositoryOf(files), [...flags, ...TARGET, '--data-dir', data]);
  const { resources, sources } = result.report;
  expect(JSON.stringify(result.report)).not.toContain('planted');
  const notices = sources.flatMap((source) => source.notices ?? []).join('\n');
  return { ...result, names: resources.map(({ name }) => name).sort(), notices };
}

async function expectFailure(files: Files, cause: string, flags?: string[]) {
  const { code, report, messages } = await check(files, flags);
  expect(messages).toContain(cause);
  expect([code, report.gaps.map(({ reason }) => reason)]).toEqual([2, ['unreadable', 'nothing-read']]);
}

function limit(lower: Partial<typeof FETCH_LIMITS>) {
  const usual = { ...FETCH_LIMITS };
  Object.assign(FETCH_LIMITS, lower);
  onTestFinished(() => void Object.assign(FETCH_LIMITS, usual));
}

const history = once(() =>
  historyOf({ 'v1.0.0': base('one'), 'v1.1.0': base('two'), 'v2.0.0': base('three') }),
);
const charts = once(() =>
  chartRepositoryOf({
    '1.0.0': { 'group.yaml': group('one') },
    '1.1.0+build': { [LONG_NAME]: group('two') },
    '2.0.0': { 'group.yaml': group('three') },
  }),
);
const chartTags = () => ({
  '1.0.0': charts().files['/charts/db-1.0.0.tgz'],
  '1.1.0_build': charts().files['/charts/db-1.1.0+build.tgz'],
  '2.0.0': charts().files['/charts/db-2.0.0.tgz'],
});

afterEach(() => void vi.unstubAllEnvs());

describe.skipIf(!KUSTOMIZE || !HELM)('remote sources', () => {
  it('without --fetch no request is made, and the message names both flags', async () => {
    const { url, host, requests } = await startServer(serving({}));
    const files = {
      ...using(`${url}/a.yaml`, `${url}/acme/apps.git//base`, 'flux.yaml', 'artifact.yaml'),
      ...releasing(`${url}/charts`),
      'artifact.yaml': deploying('OCIRepository', `oci://${host}/apps`)['flux.yaml'],
    };
    for (const flags of [[], ['--repo', `${APPS}=${history()}`]]) {
      const { report } = await check(files, flags);
      expect(report.gaps.map(({ reason }) => reason)).toEqual(Array(4).fill('unread-source'));
      for (const { message } of report.gaps) expect(message).toMatch(/--fetch.*--repo URL=DIR/);
    }
    expect(requests).toEqual([]);
  });

  it.each(['check', 'plan', 'snapshot', 'fix'])('%s takes both flags', async (name) => {
    const { url, asked } = await startServer(serving({ '/a.yaml': group('a') }));
    const folder = repositoryOf(using(`${url}/a.yaml?token=planted`, `${APPS}//base`));
    const flags = ['--fetch', '--repo', `${APPS}=${history()}`, ...(name === 'snapshot' ? [] : TARGET)];
    const { stdout, stderr } = await command([name, folder, ...flags]);
    expect(asked()).toEqual(['/a.yaml?token=planted']);
    expect(stderr).toContain(`Fetching ${url}/a.yaml…`);
    expect(stdout + stderr).not.toMatch(/planted|not read/i);
  });

  describe('--repo', () => {
    const mapped = (folder = history()) => ['--repo', `git@git.example.test:acme/apps.git=${folder}`];

    it.each([
      [{ branch: 'main' }, 'three'],
      [{ tag: 'v1.0.0' }, 'one'],
      [{ semver: '1.x' }, 'two'],
    ])('reads %o from a checkout that is named in another clone form', async (ref, name) => {
      const { code, names, notices } = await check(deploying('GitRepository', APPS, ref), mapped());
      expect([code, names]).toEqual([0, [name]]);
      expect(notices).not.toContain('in place of');
    });

    it('says so where the files on the disk stand for another revision', async () => {
      for (const folder of [history(), folderOf(base('three'))]) {
        const { names, notices } = await check(using(`${APPS}//base?ref=release`), mapped(folder));
        expect(names).toEqual(['three']);
        expect(notices).toContain(`The files in ${folder} were checked in place of release of ${APPS}.`);
      }
    });

    it('finds a file below the URL, and nothing outside the folder', async () => {
      const folder = path.join(folderOf({ 'in/a.yaml': group('in'), 'out.yaml': group('out') }), 'in');
      const { names, messages } = await check(using(`${APPS}/a.yaml`, `${APPS}/../out.yaml`), mapped(folder));
      expect(names).toEqual(['in']);
      expect(messages).toContain('leads out of');
    });

    it('finds a chart among archives or folders', async () => {
      const url = 'oci://registry.example.test/charts';
      const at = (folder: string) => ['--repo', `${url}=${folder}`];
      expect((await check(releasing(url, '1.x'), at(charts().folder))).names).toEqual(['two']);
      await expectFailure(releasing(url, '3.x'), 'no archive of db', at(charts().folder));
      const source = folderOf(chartFiles('charts/db', { 'group.yaml': group('source') }));
      const { names, notices } = await check(releasing(url, '1.x'), at(source));
      expect(names).toEqual(['source']);
      expect(notices).toContain('is at version 0.1.0, and was checked in place of 1.x');
      expect((await check(releasing(url), at(history()))).gaps).toEqual([`unread-source ${url}`]);
    });

    it.each([
      [`https://me:planted@git.example.test/a`, '--repo takes URL=DIR'],
      [`${APPS}?token=planted`, `What --repo names for ${APPS} is no folder`],
    ])('refuses %s', async (flag, said) => {
      const { code, stderr } = await command(['check', history(), '--repo', flag]);
      expect([code, stderr]).toEqual([1, expect.stringContaining(said)]);
      expect(stderr).not.toContain('planted');
    });
  });

  describe('Git', () => {
    const serve = async (answer = gitBackend(history())) => {
      const server = await startServer(answer);
      return { ...server, url: `${server.url}/acme/apps.git` };
    };
    const packs = (asked: () => unknown[]) =>
      asked().filter((url) => String(url).endsWith('/git-upload-pack'));

    it('fetches a branch, a tag, a commit and a range', async () => {
      const { url } = await serve();
      const commit = git(history(), 'rev-parse', 'v1.1.0^{commit}');
      const refs = {
        three: [{ branch: 'main' }],
        one: [{ tag: 'v1.0.0' }],
        two: [{ commit }, { commit: commit.slice(0, 8) }, { semver: '1.x' }],
      };
      for (const [name, own] of Object.entries(refs))
        for (const ref of own)
          expect(await check(deploying('GitRepository', url, ref))).toMatchObject({ code: 0, names: [name] });
    });

    it('fetches master for a GitRepository that names no ref, and the default branch for a base', async () => {
      const { url } = await serve();
      expect((await check(deploying('GitRepository', url, {}))).messages).toContain(
        'no branch or tag master',
      );
      expect((await check(using(`${url}//base`))).names).toEqual(['three']);
    });

    it('gives the ids that a checkout gives, and names the file in its repository', async () => {
      const { url } = await serve();
      const files = using(`${url}//base?ref=main`);
      const [[far], [near]] = [await check(files), await check(files, ['--repo', `${url}=${history()}`])].map(
        ({ report }) => report.resources,
      );
      expect(far.id).toBe(near.id);
      expect([far.location?.file, near.location?.file]).toEqual([
        `${url}//base/group.yaml`,
        `${history()}/base/group.yaml`,
      ]);
    });

    it('fetches from a server of plain files', async () => {
      git(history(), 'update-server-info');
      const { url } = await serve(({ url: asked }, response) => {
        const file = path.join(history(), '.git', asked!.replace(/^.*\.git|\?.*/g, ''));
        response.writeHead(existsSync(file) ? 200 : 404).end(existsSync(file) ? readFileSync(file) : '');
      });
      expect((await check(using(`${url}//base?ref=v1.0.0`))).names).toEqual(['one']);
    });

    it('keeps a commit, follows a branch, and lets two runs share the cache', async () => {
      const [folder, data] = [historyOf({ first: base('first') }), scratchFolder()];
      const { url, requests, asked } = await serve(gitBackend(folder));
      const at = async (ref: string) =>
        (await check(using(`${url}//base?ref=${ref}`), ['--fetch'], data)).names;
      expect(await Promise.all([at('main'), at('main')])).toEqual([['first'], ['first']]);
      requests.length = 0;
      expect(await at(git(folder, 'rev-parse', 'HEAD'))).toEqual(['first']);
      expect(requests).toEqual([]);
      await at('main');
      const whenUnchanged = packs(asked).length;
      commitTo(folder, base('second'));
      expect(await at('main')).toEqual(['second']);
      expect(packs(asked).length).toBeGreaterThan(2 * whenUnchanged);
      expect(readdirSync(path.join(data, 'sources'))).toHaveLength(3);
    });

    it("signs in by the user's helper, and neither prompts nor runs a hook or a filter", async () => {
      const folder = historyOf({ only: { ...base('private'), '.gitattributes': '* filter=own' } });
      const { url } = await serve(withLogin('me:planted', gitBackend(folder)));
      const own = scratchFolder();
      const [script, ran] = [path.join(own, 'reference-transaction'), path.join(own, 'ran')];
      writeFileSync(script, `#!/bin/sh\ntouch ${ran}\n`, { mode: 0o755 });
      const settings = `[core]\nhooksPath=${own}\n[filter "own"]\nsmudge=${script}\n`;
      const files = using(`${url}//base?ref=${git(folder, 'rev-parse', '--short', 'HEAD')}`);
      vi.stubEnv('GIT_ASKPASS', script).stubEnv('GIT_CONFIG_GLOBAL', scratchFile(settings));
      await expectFailure(files, 'Git has no credentials');
      const helper = '[credential]\nhelper="!echo username=me; echo password=planted; true"\n';
      vi.stubEnv('GIT_CONFIG_GLOBAL', scratchFile(settings + helper));
      expect((await check(files)).names).toEqual(['private']);
      expect(existsSync(ran)).toBe(false);
    });

    it('reads what Git tracks, follows no link out, and names a submodule as not read', async () => {
      const folder = historyOf({
        first: { 'base/group.yaml': group('tracked'), '.gitignore': '*.yaml', 'base/.gitignore': '*.yaml' },
      });
      symlinkSync(scratchFile(group('outside')), path.join(folder, 'link.yaml'));
      git(folder, 'add', '--force', 'link.yaml');
      git(folder, 'update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},base/vendor`);
      git(folder, 'commit', '-qm', 'more');
      const { url } = await serve(gitBackend(folder));
      const { names, gaps, messages } = await check({
        ...deploying('GitRepository', url),
        ...using('flux.yaml', `${url}//link.yaml`),
      });
      expect(names).toEqual(['tracked']);
      expect(gaps).toContain(`unread-source ${url}//base/vendor`);
      expect(messages).toContain(`The link ${url}//link.yaml leads out`);
    });

    it('hands Git no local path, helper or option', async () => {
      for (const url of [
        `file://${history()}`,
        history(),
        'ext::true',
        '--upload-pack=true',
        'ssh://-V/a',
        '-V@127.0.0.1:a',
      ])
        await expectFailure(
          deploying('GitRepository', url),
          'only https, http and ssh addresses are fetched',
        );
      const { url } = await serve();
      await expectFailure(
        deploying('GitRepository', url, { branch: '--help' }),
        'it has no branch or tag --help',
      );
    });

    it('names a range or a commit that is absent, and a repository that is too large', async () => {
      const { url } = await serve();
      await expectFailure(using(`${url}//base?ref=v3#planted`), 'it has no branch or tag v3…');
      await expectFailure(deploying('GitRepository', url, { semver: '>=3' }), 'no tag that matches >=3');
      await expectFailure(
        deploying('GitRepository', url, { commit: 'a'.repeat(40) }),
        'it has no commit aaaa',
      );
      const large = await serve(gitBackend(historyOf({ only: { large: Buffer.alloc(2 ** 21) } })));
      limit({ treeMegabytes: 1 });
      await expectFailure(deploying('GitRepository', large.url), 'larger than the limit of 1 MB');
    });
  });

  describe('a Helm repository', () => {
    it('gives a version or the newest of a range, and a version only once', async () => {
      const { url, requests, asked } = await startServer(serving(charts().files));
      const data = scratchFolder();
      const at = async (version?: string) =>
        (await check(releasing(`${url}/charts`, version), ['--fetch'], data)).names;
      expect([await at('1.0.0'), await at('>=1.0.0, <2'), await at()]).toEqual([['one'], ['two'], ['three']]);
      requests.length = 0;
      expect([await at('1.0.0'), await at('2.x')]).toEqual([['one'], ['three']]);
      expect(asked()).toEqual(['/charts/index.yaml']);
    });

    it("serves Kustomize's helmCharts and a chart's dependencies", async () => {
      const { url } = await startServer(serving(charts().files));
      const { names } = await check({
        'a/kustomization.yaml': { helmCharts: [{ name: 'db', repo: `${url}/charts`, version: '1.0.0' }] },
        ...chartFiles(
          'b',
          {},
          {},
          { dependencies: [{ name: 'db', repository: `${url}/charts`, version: '^2' }] },
        ),
      });
      expect(names).toEqual(['one', 'three']);
    });

    it('gets the login that Helm has stored, and no other host does', async () => {
      const other = await startServer(serving(charts().files));
      const index = String(charts().files['/charts/index.yaml']).replace(
        '- db-2',
        `- ${other.url}/charts/db-2`,
      );
      const { url } = await startServer(withLogin('me:planted', serving({ '/index.yaml': index })));
      await expectFailure(releasing(url), 'the server answered 401');
      vi.stubEnv(
        'HELM_REPOSITORY_CONFIG',
        scratchFile(yaml({ repositories: [{ url, username: 'me', password: 'planted' }] })),
      );
      expect((await check(releasing(url))).names).toEqual(['three']);
      expect(other.requests.map(({ headers }) => headers.authorization)).toEqual([undefined]);
    });

    it.each([
      [{ '/charts/index.yaml': 'planted: [' }, 'its index.yaml does not parse'],
      [{ '/charts/index.yaml': 'entries: {}' }, 'it has no chart db'],
      [{ '/charts/index.yaml': 'entries: {db: [{version: 1.0.0}]}' }, 'no version of db that matches 2.0.0'],
      [
        { '/charts/index.yaml': 'entries: {db: [{version: 2.0.0, urls: ["file:///a"]}]}' },
        'not https, http or oci',
      ],
      [{ '/charts/db-2.0.0.tgz': '<html>planted' }, 'is no packaged chart'],
    ])('with %o fails', async (files, cause) => {
      const { url } = await startServer(serving({ ...charts().files, ...files }));
      await expectFailure(releasing(`${url}/charts`, '2.0.0'), cause);
    });
  });

  describe('an OCI registry', () => {
    it('gives a chart by version or range, and its token goes to no other host', async () => {
      const { host, requests, storage } = await startRegistry(chartTags());
      const data = scratchFolder();
      const at = async (version?: string) =>
        (await check(releasing(`oci://${host}/charts`, version), ['--fetch'], data)).names;
      expect([await at('1.0.0'), await at('1.x'), await at()]).toEqual([['one'], ['two'], ['three']]);
      expect(storage.requests.map(({ headers }) => headers.authorization)).toEqual(Array(3).fill(undefined));
      requests.length = 0;
      expect([await at('1.1.0+build'), requests]).toEqual([['two'], []]);
    });

    it('gives an artifact by tag, range or digest, and a tag may move', async () => {
      const tags = {
        latest: artifactOf(base('one')),
        'v1.0.0': artifactOf({ [`base/${LONG_NAME}`]: group('two') }),
      };
      const [{ host, storage }, data] = [await startRegistry(tags), scratchFolder()];
      const at = async (ref?: object) =>
        (await check(deploying('OCIRepository', `oci://${host}/apps`, ref), ['--fetch'], data)).names;
      expect([await at(), await at({ semver: '1.x' })]).toEqual([['one'], ['two']]);
      tags.latest = tags['v1.0.0'];
      expect([await at({ tag: 'latest' }), storage.requests.length]).toEqual([['two'], 2]);
      expect(await at({ digest: digestOf(manifestOf(tags.latest)) })).toEqual(['two']);
    });

    it('follows the semverFilter and the layerSelector of an OCIRepository', async () => {
      const { host } = await startRegistry(chartTags());
      const releaseOf = (spec: object) => ({
        'flux.yaml': [
          fluxSource('OCIRepository', 'db', `oci://${host}/charts/db`, spec),
          helmRelease('db', 'db', { chart: undefined, chartRef: { kind: 'OCIRepository', name: 'db' } }),
        ],
      });
      const filtered = releaseOf({ ref: { semver: '*', semverFilter: '^1.0' } });
      expect((await check(filtered)).names).toEqual(['one']);
      await expectFailure(
        releaseOf({ layerSelector: { mediaType: 'other' } }),
        'no layer that its layerSelector',
      );
    });

    it("gets the login of Docker's file or helper", async () => {
      const { host } = await startRegistry(chartTags(), 'me:planted');
      const files = releasing(`oci://${host}/charts`, '1.0.0');
      const configure = (config: object) =>
        vi.stubEnv('DOCKER_CONFIG', scratchFolder({ 'config.json': JSON.stringify(config) }));
      vi.stubEnv('HELM_CONFIG_HOME', scratchFolder());
      configure({ auths: { 'other.example.test': { auth: base64('me:planted') } } });
      await expectFailure(files, 'the server answered 401 (sign in with az acr login');
      configure({ auths: { [host]: { auth: base64('me:'), identitytoken: 'planted' } } });
      expect((await check(files)).names).toEqual(['one']);
      const bin = scratchFolder();
      writeFileSync(
        path.join(bin, 'docker-credential-test'),
        `#!/bin/sh\necho '{"Username":"me","Secret":"planted"}'`,
        { mode: 0o755 },
      );
      configure({ credsStore: 'test' }).stubEnv('PATH', [bin, process.env.PATH].join(path.delimiter));
      expect((await check(files)).names).toEqual(['one']);
    });

    it('is refused an artifact that leads out, is cut short, is too large or belies its digest', async () => {
      const tarOf = (name: string, size = 0) => {
        const header = new Header({ path: name, type: 'File', size });
        header.encode();
        return gzipSync(Buffer.concat([header.block!, Buffer.alloc(1024)]));
      };
      const layers = {
        out: tarOf('../out.yaml'),
        git: tarOf('a/.git/config'),
        short: tarOf('a', 9000),
        large: artifactOf({ a: Buffer.alloc(2 ** 21) }),
        twice: gzipSync(tarOf('a')),
      };
      const { host } = await startRegistry(layers);
      limit({ treeMegabytes: 1 });
      for (const tag of Object.keys(layers))
        await expectFailure(
          deploying('OCIRepository', `oci://${host}/apps`, { tag }),
          ['out', 'git'].includes(tag) ? 'leads out of it' : 'or unpacks to more than 1 MB',
        );
      const liar = await startServer((_, response) => response.end(manifestOf(layers.out)));
      await expectFailure(deploying('OCIRepository', `oci://${liar.host}/apps`), 'does not match its digest');
    });
  });

  describe.each([
    ['a file', (host: string) => using(`http://me:planted@${host}/a.yaml?token=planted`)],
    ['Git', (host: string) => using(`http://me:planted@${host}/acme/apps.git//base`)],
    ['a Helm repository', (host: string) => releasing(`http://me:planted@${host}/charts`)],
    ['an OCI registry', (host: string) => releasing(`oci://${host}/charts`)],
  ])('%s', (_, filesFor) => {
    it('that answers 403 is a failed read, in our own words', async () => {
      const { host } = await startServer((__, response) =>
        response.writeHead(403, { 'content-type': 'text/plain' }).end('planted'),
      );
      await expectFailure(filesFor(host), 'the server answered 403');
    });

    it('that hangs is given up', async () => {
      const { host } = await startServer(() => {});
      limit({ seconds: 0.2 });
      await expectFailure(filesFor(host), 'it took longer than 0.2 s');
    });

    it('is asked through the proxy', async () => {
      const [{ host }, proxy] = [await startServer(serving({})), await startForwardProxy()];
      vi.stubEnv('HTTP_PROXY', proxy.url);
      await check(filesFor(host));
      expect(proxy.asked).toContain(`GET ${host}`);
    });
  });

  it('a file that is too large fails, and the rest is still checked', async () => {
    const { url } = await startServer(({ url: asked }, response) =>
      response.end(asked!.includes('large') ? Buffer.alloc(2 ** 21) : group(asked!.at(-1)!)),
    );
    limit({ downloadMegabytes: 1 });
    const { names, messages } = await check(
      using(`${url}/large.yaml`, `${url}/items?path=a`, `${url}/items?path=b`),
    );
    expect(names).toEqual(['a', 'b']);
    expect(messages).toContain('larger than the limit of 1 MB');
  });

  it("a release's file is kept, until it has gone unused for a month", async () => {
    const { url, asked } = await startServer(({ url: own }, response) =>
      response.end(group(path.basename(own!, '.yaml'))),
    );
    const [fixed, data] = ['/releases/download/v1.0.0/a.yaml', scratchFolder()];
    const run = () => check(using(url + fixed, `${url}/main/b.yaml`), ['--fetch'], data);
    await run();
    expect((await run()).names).toEqual(['a', 'b']);
    for (const name of readdirSync(path.join(data, 'sources')))
      utimesSync(path.join(data, 'sources', name), 0, 0);
    await run();
    expect(asked()).toEqual([fixed, '/main/b.yaml', '/main/b.yaml', fixed, '/main/b.yaml']);
  });

  it('a later reading asks again for what failed, and for the rest after five minutes', async () => {
    const { url, asked } = await startServer(serving({ '/a': '' }));
    const open = remotesOpener({ checkouts: [], mayFetch: true, dataFolder: scratchFolder() });
    const read = async () => {
      const { file } = open();
      for (const name of ['a', 'b', 'a', 'b']) await file(`${url}/${name}`).catch(() => null);
    };
    await read();
    await read();
    const later = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 301_000);
    onTestFinished(() => later.mockRestore());
    await read();
    expect(asked()).toEqual(['/a', '/b', '/b', '/a', '/b']);
  });
});
