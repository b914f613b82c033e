import { execFile } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { dump } from 'js-yaml';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import type { Report } from '../../lib/model/report';
import { PACKAGE_ROOT } from '../../lib/model/util/package-root';
import { borrowControlPlane, type ControlPlane } from '../support/control-plane';
import { rebuiltCrd } from '../support/crds';
import { managedCluster, operatorDeployment, PASSWORD, resourceGroup } from '../support/fixtures';
import { startForwardProxy } from '../support/forward-proxy';
import { serveInstalled } from '../support/installed-serve';
import { kubeconfigFile, kubeconfigText } from '../support/kubeconfig';
import { certificate, freePort } from '../support/loopback';
import { installPackage } from '../support/package';
import { startMirror } from '../support/releases';
import { brief } from '../support/reports';
import { scratchFile, scratchFolder } from '../support/scratch';

const AKS = managedCluster('v1api20231001');
const BLOCKER = 'blocker version-removed v2.18.0';
const UPGRADE = ['--from', '2.14', '--target', '2.20'];

let installed: Awaited<ReturnType<typeof installPackage>>;
let files: string[];
let plane: ControlPlane;
let snapshotFile: string;

const read = (file: string) => readFileSync(path.join(installed.root, file));
const manifests = () => scratchFolder({ 'rg.yaml': dump(resourceGroup()), 'aks/aks.yaml': dump(AKS) });

function run(args: string[], variables: Record<string, string> = {}, program = installed.bin) {
  const options = { cwd: installed.folder, env: { ...process.env, ...variables } };
  return new Promise<{ code: unknown; stdout: string; stderr: string }>((resolve) =>
    execFile(program, args, options, (error, stdout, stderr) =>
      resolve({ code: error ? error.code : 0, stdout, stderr }),
    ),
  );
}

async function serve(args: string[], variables = {}) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const printed = serveInstalled(installed, [...args, '--port', String(port)], variables);
  await vi.waitFor(() => expect(printed.stdout, printed.stderr).toContain(url), 45_000);
  return { url, printed, report: async (query = '') => (await fetch(`${url}/api/v1/report${query}`)).json() };
}

/** Where `serve` can read it, by a relative path. */
function besideIt(name: string, content: string) {
  writeFileSync(path.join(installed.folder, name), content);
  return name;
}

beforeAll(async () => {
  installed = await installPackage();
  files = readdirSync(installed.root, { recursive: true, encoding: 'utf8' }).filter((file) =>
    statSync(path.join(installed.root, file)).isFile(),
  );
  plane = await borrowControlPlane();
  const types = ['resources/ResourceGroup', 'containerservice/ManagedCluster'];
  await plane.admin.installCrds(types.map((type) => rebuiltCrd(type, 'v2.14.0')));
  await Promise.all(
    [operatorDeployment('default', 'aso:v2.14.0'), resourceGroup(), AKS].map(plane.admin.create),
  );
  snapshotFile = scratchFile((await run(['snapshot', '--kubeconfig', plane.kubeconfig()])).stdout);
});
afterAll(() => plane.stop());

describe('the tarball', () => {
  it('is under 25 MB, and installs as one package', () => {
    expect(statSync(installed.tarball).size).toBeLessThan(25e6);
    expect(JSON.parse(read('package.json').toString())).not.toHaveProperty('dependencies');
    expect(readdirSync(path.dirname(installed.root)).filter((name) => !name.startsWith('.'))).toEqual([
      'aso-ready',
    ]);
  });

  it("sends a browser under 1.5 MB of scripts, which a stand-in for Node's crypto would exceed", () => {
    const scripts = files.filter((file) => /^dist\/web\/\.next\/static\/.*\.js$/.test(file));
    expect(scripts.length).toBeGreaterThan(10);
    expect(scripts.reduce((bytes, file) => bytes + read(file).length, 0)).toBeLessThan(1.5e6);
  });

  it('holds no source, no test, no native code and no path of the build', () => {
    expect(readdirSync(installed.root).sort().join(' ')).toBe(
      'LICENSE NOTICE README.md bin catalogue dist package.json',
    );
    expect(files.filter((file) => /\.(node|so|dylib|dll|exe|map|tsx?|test\.js)$|\.so\./.test(file))).toEqual(
      [],
    );
    const elfOrMachO = /^(7f454c46|cffaedfe|cafebabe)/;
    expect(files.filter((file) => elfOrMachO.test(read(file).toString('hex', 0, 4)))).toEqual([]);
    // Not the bare path, which for a checkout at /app is in every route.
    const marks = [`"${PACKAGE_ROOT}"`, `${PACKAGE_ROOT}/node_modules`, `${PACKAGE_ROOT}/.next`];
    expect(files.filter((file) => marks.some((mark) => read(file).includes(mark)))).toEqual([]);
  });

  it('holds compiled code that V8 takes, and a command in ASCII, which V8 reads in half the memory', async () => {
    const [start, program] = ['bin/start.js', 'dist/main.cjs'].map((file) =>
      JSON.stringify(path.join(installed.root, file)),
    );
    const script = scratchFile(
      `console.log(require(${start}).start(${program}).cachedDataRejected)`,
      'start.cjs',
    );
    expect((await run([script, '--version'], { NODE_OPTIONS: '' }, process.execPath)).stdout).toMatch(
      /^false$/m,
    );
    expect(/.{0,40}[^\0-\x7F]/.exec(read('dist/main.cjs').toString())?.[0]).toBeUndefined();
  });

  it('lists in its SBOM what it bundles, and no tool of the build', () => {
    type Component = { name: string; version: string; components?: Component[] };
    const { components } = JSON.parse(read('dist/sbom.cdx.json').toString()) as { components: Component[] };
    const listed = components.map(({ name, version }) => `${name}@${version}`);
    const copied = files
      .filter((file) => /^dist\/web\/node_modules\/(@[^/]+\/)?[^/]+\/package\.json$/.test(file))
      .map((file) => JSON.parse(read(file).toString()));
    expect(listed).toEqual(expect.arrayContaining(copied.map(({ name, version }) => `${name}@${version}`)));
    const names = components.map(({ name }) => name);
    expect(names).toEqual(
      expect.arrayContaining(['commander', 'undici', 'node-fetch', '@tanstack/query-core']),
    );
    expect(names.filter((name) => /vitest|eslint|esbuild|typescript|sharp/.test(name))).toEqual([]);
    expect(components.find(({ name }) => name === 'next')?.components).toContainEqual({
      type: 'library',
      name: 'send',
    });
  });

  it.each(['commander', '@kubernetes/client-node', 'next', 'react', 'lucide-react', 'tailwindcss'])(
    'carries the licence of %s',
    (name) => {
      const folder = path.join(PACKAGE_ROOT, 'node_modules', name);
      const licence = readdirSync(folder).find((file) => /^license/i.test(file))!;
      const notices = read('dist/THIRD-PARTY-NOTICES.txt').toString();
      expect(notices.includes(`\n${name} `)).toBe(true);
      expect(notices.includes(readFileSync(path.join(folder, licence), 'utf8').trim())).toBe(true);
    },
  );
});

describe('every command', () => {
  type Run = { args: () => string[]; code: number; says: string };
  const onCluster = () => ['--kubeconfig', plane.kubeconfig()];

  /** One entry for each command but `serve`, which does not end, and has the tests below. */
  const RUNS: Record<string, Run> = {
    check: { args: onCluster, code: 3, says: 'v1api20231001' },
    plan: { args: onCluster, code: 3, says: 'v1api20231001' },
    verify: { args: () => [...onCluster(), '--target', '2.20'], code: 3, says: 'v2.14.0' },
    'backup-script': { args: () => [], code: 0, says: '#!/bin/sh' },
    explain: { args: () => ['version-removed', ...onCluster()], code: 0, says: 'v1api20231001' },
    inventory: { args: onCluster, code: 0, says: 'v1api20231001' },
    fix: { args: () => [manifests(), ...UPGRADE], code: 0, says: '-apiVersion' },
    snapshot: { args: () => [manifests()], code: 0, says: 'v1api20231001' },
    diff: { args: () => [snapshotFile, snapshotFile], code: 0, says: 'v2.14.0' },
    changelog: { args: () => ['ManagedCluster', ...onCluster()], code: 0, says: 'v1api20231001' },
    'catalogue list': { args: () => [], code: 0, says: 'v2.20.0' },
    'catalogue add': { args: () => ['2.21'], code: 0, says: 'Added v2.21.0' },
  };

  const helpOf = async (name: string) => (await run([...name.split(' ').filter(Boolean), '--help'])).stdout;

  async function commandsUnder(name: string): Promise<string[]> {
    const help = await helpOf(name);
    expect(help).toMatch(new RegExp(`^Examples:\\n(.+\\n)* +aso-ready ${name}`, 'm'));
    const listed = /^Commands:\n((?:.+\n)+)/m.exec(help)?.[1].match(/(?<=^ {2})(?!help)\S+/gm);
    if (!listed) return [name];
    return (await Promise.all(listed.map((member) => commandsUnder(`${name} ${member}`.trim())))).flat();
  }

  it('has examples in its help, and is run here', async () => {
    expect((await commandsUnder('')).sort()).toEqual([...Object.keys(RUNS), 'serve'].sort());
  });

  it.each(Object.entries(RUNS))(
    '%s runs in each of its formats, and with --fetch',
    async (name, expected) => {
      const [help, cache] = [await helpOf(name), await startMirror(['v2.21.0'])];
      const variables = { ASO_READY_RELEASES_URL: cache.url, ASO_READY_DATA_DIR: scratchFolder() };
      const runWith = (...flags: string[]) =>
        run([...name.split(' '), ...expected.args(), ...flags], variables);

      const formats = /--output <format>[^(]*\(choices:([^)]*)default/.exec(help)?.[1].match(/\w+/g) ?? [];
      expect(formats.length > 0).toBe(help.includes('--output'));
      for (const flags of formats.length > 0 ? formats.map((format) => ['-o', format]) : [[]]) {
        expect({ flags, ...(await runWith(...flags)) }).toMatchObject({
          flags,
          code: expected.code,
          stdout: expect.stringContaining(expected.says),
        });
      }
      if (!help.includes('--fetch') || !help.includes('--releases-url')) return;
      const args = expected.args().filter((arg) => !UPGRADE.includes(arg));
      const { code, stderr } = await run([name, ...args, '--target', '2.21', '--fetch'], variables);
      expect([0, 2, 3], stderr).toContain(code);
      expect(readdirSync(path.join(variables.ASO_READY_DATA_DIR, 'catalogue', 'aso'))).toEqual([
        'v2.21.0.json',
      ]);
    },
  );
});

describe('the installed command', () => {
  async function expectBlocked(report: Promise<Report> | Report, path: string) {
    expect(brief(await report, 'version-removed')).toEqual([`${BLOCKER} ${path}`]);
    expect(await report).toMatchObject({ verdict: 'blocked', gaps: [] });
  }

  it('finds what blocks a folder, and mends it with fix --write', async () => {
    const folder = manifests();
    await expectBlocked(
      JSON.parse((await run(['check', folder, ...UPGRADE, '-o', 'json'])).stdout),
      'apiVersion',
    );
    expect(await run(['fix', folder, ...UPGRADE, '--write'])).toMatchObject({ code: 0, stderr: '' });
    expect(readFileSync(path.join(folder, 'aks', 'aks.yaml'), 'utf8')).toBe(
      dump(managedCluster('v1api20240901')),
    );
    expect((await run(['check', folder, ...UPGRADE])).code).toBe(0);
  });

  // A limit on the size of files stands in for a full disk: both cut a write short.
  it('leaves no half-written manifest or release when the disk fills', async () => {
    const text = `${dump(AKS)}${'# A comment\n'.repeat(2000)}`;
    const folder = scratchFolder({ 'aks.yaml': text });
    const variables = {
      ASO_READY_RELEASES_URL: (await startMirror(['v2.21.0'])).url,
      ASO_READY_DATA_DIR: scratchFolder(),
    };
    for (const args of [
      ['fix', folder, ...UPGRADE, '--write'],
      ['catalogue', 'add', '2.21'],
    ]) {
      expect(
        await run(['-c', 'ulimit -f 8 && exec "$@"', 'sh', installed.bin, ...args], variables, 'sh'),
      ).toMatchObject({
        code: 1,
        stderr: expect.stringMatching(/error: Cannot write .*: file too large/),
      });
    }
    expect([readdirSync(folder), readFileSync(path.join(folder, 'aks.yaml'), 'utf8')]).toEqual([
      ['aks.yaml'],
      text,
    ]);
    expect(readdirSync(path.join(variables.ASO_READY_DATA_DIR, 'catalogue', 'aso'))).toEqual([]);
  });

  it('checks a cluster with an exec plugin and a proxy-url, and its snapshot', async () => {
    const proxy = await startForwardProxy();
    const apiVersion = 'client.authentication.k8s.io/v1';
    const credential = JSON.stringify({
      apiVersion,
      kind: 'ExecCredential',
      status: { token: 'admin-token' },
    });
    const exec = { apiVersion, command: 'echo', args: [credential], interactiveMode: 'Never' };
    const kubeconfig = kubeconfigFile({ ...plane.cluster, 'proxy-url': proxy.url }, { exec });

    for (const source of [
      ['--kubeconfig', kubeconfig],
      ['--snapshot', snapshotFile],
    ]) {
      const { stdout } = await run(['check', ...source, '-o', 'json']);
      await expectBlocked(JSON.parse(stdout), 'spec.originalVersion');
      expect((await run(['check', ...source, '--target', '2.15'])).code).toBe(0);
    }
    expect(new Set(proxy.asked)).toEqual(new Set([`CONNECT 127.0.0.1:${plane.port}`]));
  });

  it('learns a release over HTTPS, through a proxy and a redirect', async () => {
    const tls = await certificate();
    const [proxy, cache] = [await startForwardProxy(), await startMirror(['v2.21.0'], tls)];
    const variables = { HTTPS_PROXY: proxy.url, ASO_READY_DATA_DIR: scratchFolder() };
    const add = ['catalogue', 'add', '2.21', '--releases-url', cache.url];
    const check = ['check', scratchFile(dump(resourceGroup()), 'rg.yaml'), '--target', '2.21'];

    const untrusted = await run(add, variables);
    expect(untrusted).toMatchObject({ code: 1, stderr: expect.stringContaining('NODE_EXTRA_CA_CERTS') });
    expect(untrusted.stderr).not.toContain(PASSWORD);
    expect((await run(check, variables)).code).toBe(2);

    expect((await run(add, { ...variables, NODE_EXTRA_CA_CERTS: scratchFile(tls.cert) })).code).toBe(0);
    expect(proxy.asked.slice(1)).toEqual([`CONNECT ${cache.host}`, `CONNECT ${cache.assetsHost}`]);
    expect((await run(check, variables)).code).toBe(0);
  });

  it("names the catalogue's newest release", async () => {
    const newest = JSON.parse((await run(['catalogue', 'list', '-o', 'json'])).stdout).at(-1).version;
    expect(await run(['--version'])).toMatchObject({ code: 0, stdout: expect.stringContaining(newest) });
  });

  it('serves the demo from a read-only folder and prints only its own line', async () => {
    const { url, printed } = await serve(['--demo']);

    const page = await (await fetch(url)).text();
    const assets = new Set(page.match(/\/_next\/static\/[^"\\]+/g));
    expect(assets.size).toBeGreaterThan(1);
    for (const route of [...assets, '/findings', '/plan', '/catalogue', '/icon.svg', '/auth/style.css'])
      expect([route, (await fetch(url + route)).status]).toEqual([route, 200]);
    for (const route of ['/nowhere', '/_next/image?url=/icon.svg&w=64&q=75'])
      expect([route, (await fetch(url + route)).status]).toEqual([route, 404]);
    expect(await (await fetch(`${url}/api/v1/report`)).json()).toMatchObject({ verdict: 'blocked' });

    expect(printed.stdout).toBe(`aso-ready is at ${url}\n`);
    expect(printed.stderr).not.toMatch(/error|EACCES|⚠/i);
  });

  it('serves the verdict on a cluster', async () => {
    const config = besideIt('config', kubeconfigText(plane.cluster, { token: 'admin-token' }));
    const { report } = await serve(['--kubeconfig', config]);
    await expectBlocked(report(), 'spec.originalVersion');
    expect(await report('?target=2.15')).toMatchObject({ verdict: 'ready' });
  });

  it('serves the verdict on a folder, which it can read again by a relative path', async () => {
    mkdirSync(path.join(installed.folder, 'apps'));
    for (const object of [resourceGroup(), AKS]) besideIt(`apps/${object.kind}.yaml`, dump(object));
    await expectBlocked((await serve(['apps', ...UPGRADE])).report('?refresh=true'), 'apiVersion');
  });

  it('serves with ASO_READY_FETCH where it can write nothing, and where a download fails', async () => {
    const variables = {
      ASO_READY_FETCH: 'true',
      ASO_READY_RELEASES_URL: (await startMirror(['v2.21.0'])).url,
    };
    const { report, printed } = await serve(
      [besideIt('rg.yaml', dump(resourceGroup())), '--target', '2.23'],
      variables,
    );
    expect([await report(), await report('?target=2.21')]).toMatchObject([
      { verdict: 'incomplete', gaps: [{ subject: 'v2.23.0' }] },
      { verdict: 'ready' },
    ]);
    expect(printed.stderr).toMatch(/without the schemas of v2.23.0.*404[^]*permission denied.*not kept/);
  });
});
