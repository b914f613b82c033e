import { chmodSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import path from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from 'vitest';
import { readCluster } from '../../lib/sources/cluster';
import { selectContext } from '../../lib/sources/cluster/connection';
import { loadKubeconfig } from '../../lib/sources/cluster/kubeconfig';
import { checkJson, command } from '../support/command';
import { startControlPlane, type ControlPlane } from '../support/control-plane';
import { rebuiltCrd } from '../support/crds';
import { catalogue, PASSWORD, resourceGroup } from '../support/fixtures';
import { kubeconfigFile, kubeconfigText } from '../support/kubeconfig';
import { base64, certificate, freePort, listen } from '../support/loopback';
import { briefGaps } from '../support/reports';
import { scratchFile, scratchFolder } from '../support/scratch';

const ADMIN = { token: 'admin-token' };

let plane: ControlPlane;
beforeAll(async () => {
  plane = await startControlPlane();
  await plane.admin.installOperator();
  await plane.admin.installCrds([rebuiltCrd('resources/ResourceGroup', 'v2.7.0')]);
  await plane.admin.create(resourceGroup());
  await plane.admin.grant('reader', [{ apiGroups: ['*'], resources: ['*'] }]);
});
afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});
afterAll(() => plane.stop());

async function expectReady(args: string[], sources = ['test']) {
  const { code, report } = await checkJson(args);
  expect([code, report.sources.map(({ name }) => name), report.resources.length]).toEqual([
    0,
    sources,
    sources.length,
  ]);
}

/** A kubeconfig whose credential plugin, named by a relative path, is this script. */
function withPlugin(script: string) {
  const exec = { apiVersion: 'client.authentication.k8s.io/v1', command: './login.cjs' };
  const folder = scratchFolder({
    config: kubeconfigText(plane.cluster, { exec }),
    'login.cjs': `#!/usr/bin/env node\n${script}`,
  });
  chmodSync(path.join(folder, 'login.cjs'), 0o755);
  return { args: ['--kubeconfig', path.join(folder, 'config')], folder };
}

describe('credentials are found as kubectl finds them', () => {
  it('in the home folder', async () => {
    const home = scratchFolder({ '.kube/config': kubeconfigText(plane.cluster, ADMIN) });
    vi.stubEnv('HOME', home).stubEnv('USERPROFILE', home).stubEnv('KUBECONFIG', '');
    await expectReady([]);
  });

  it('in a KUBECONFIG list, where the first entry wins and missing or empty files are skipped', async () => {
    const files = [
      path.join(scratchFolder(), 'missing'),
      scratchFile(''),
      kubeconfigFile(plane.cluster, ADMIN),
      kubeconfigFile(plane.cluster, { token: 'wrong' }),
      kubeconfigFile(plane.cluster, ADMIN, 'second'),
    ];
    vi.stubEnv('KUBECONFIG', files.join(path.delimiter));
    await expectReady([]);
    await expectReady(['--context', 'second', '--context', 'test'], ['second', 'test']);
  });

  it('as a client certificate, in files beside the kubeconfig', async () => {
    const { cert, key } = plane.clientCertificate;
    const config = kubeconfigText(
      { server: plane.cluster.server, 'certificate-authority': 'ca.crt' },
      { 'client-certificate': 'me.crt', 'client-key': 'me.key' },
    );
    const folder = scratchFolder({ config, 'ca.crt': plane.authority, 'me.crt': cert, 'me.key': key });
    await expectReady(['--kubeconfig', path.join(folder, 'config')]);
  });

  it('as a token file', async () => {
    const folder = scratchFolder({
      config: kubeconfigText(plane.cluster, { tokenFile: 'token' }),
      token: 'admin-token\n',
    });
    await expectReady(['--kubeconfig', path.join(folder, 'config')]);
  });

  it('from a plugin, which runs once, is told the format, and can prompt', async () => {
    const stderr = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
    const { args, folder } = withPlugin(`
      require('fs').appendFileSync(__dirname + '/runs', JSON.parse(process.env.KUBERNETES_EXEC_INFO).apiVersion + '\\n');
      console.error('Enter the code ABCD');
      console.log(JSON.stringify({ kind: 'ExecCredential', status: { token: 'admin-token' } }));`);
    await expectReady(args);
    expect(readFileSync(path.join(folder, 'runs'), 'utf8')).toBe('client.authentication.k8s.io/v1\n');
    expect(stderr.mock.calls.map(([chunk]) => chunk).join('')).toContain('Enter the code ABCD');
  });

  it("as a pod's service account", async () => {
    const account = {
      apiVersion: 'v1',
      kind: 'ServiceAccount',
      metadata: { name: 'pod', namespace: 'default' },
    };
    await plane.admin.create(account);
    await plane.admin.grant('system:serviceaccount:default:pod', [{ apiGroups: ['*'], resources: ['*'] }]);
    const { status } = await plane.admin.request('POST', `${plane.admin.pathOf(account)}/token`, {
      spec: {},
    });
    const mount = 'var/run/secrets/kubernetes.io/serviceaccount';
    const podRoot = scratchFolder({ [`${mount}/token`]: status.token, [`${mount}/ca.crt`]: plane.authority });
    vi.stubEnv('KUBERNETES_SERVICE_HOST', '127.0.0.1').stubEnv('KUBERNETES_SERVICE_PORT', String(plane.port));

    const { name, resources, gaps } = await readCluster(
      selectContext(loadKubeconfig(undefined, podRoot)),
      { namespaces: null },
      catalogue,
    );
    expect([name, resources.length, gaps]).toEqual(['in-cluster', 1, []]);
  });

  it('through the proxy that HTTPS_PROXY names', async () => {
    const tunnels = new Set();
    const proxy = createServer().on('connect', (request, socket) => {
      tunnels.add(request.url);
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      const upstream = connect(plane.port, '127.0.0.1');
      socket
        .on('error', () => upstream.destroy())
        .pipe(upstream)
        .on('error', () => socket.destroy())
        .pipe(socket);
    });
    const address = `http://127.0.0.1:${await listen(proxy)}`;
    for (const name of ['https_proxy', 'npm_config_https_proxy']) vi.stubEnv(name, address);
    const config = kubeconfigFile({ ...plane.cluster, server: 'https://cluster.test:6443' }, ADMIN);
    // Nothing may look the made-up name up, so make sure of the proxy first.
    expect(selectContext(loadKubeconfig(config)).config.getCurrentCluster()?.proxyUrl).toBe(address);

    await expectReady(['--kubeconfig', config]);
    proxy.close();
    expect([...tunnels]).toEqual(['cluster.test:6443']);
  });
});

describe('a cluster that cannot be read exits 1 with its cause in a line', () => {
  const config = (cluster: object, user: object) => [
    '--kubeconfig',
    kubeconfigFile({ ...plane.cluster, ...cluster }, user),
  ];

  it.each<[string, () => string[] | Promise<string[]>, RegExp]>([
    [
      'nothing listens',
      async () => config({ server: `https://127.0.0.1:${await freePort()}` }, ADMIN),
      /cluster test at https:.*: connection refused/,
    ],
    ['the token is wrong', () => config({}, { token: PASSWORD }), /credentials were refused/],
    [
      'the authority is wrong',
      async () => config({ 'certificate-authority-data': base64((await certificate('other')).cert) }, ADMIN),
      /self signed cert/,
    ],
    [
      'the plugin prints no JSON',
      () => withPlugin(`console.log('${PASSWORD}')`).args,
      /credential plugin .*login.cjs failed/,
    ],
    [
      'the plugin is not installed',
      () => config({}, { exec: { command: 'no-such-kubelogin' } }),
      /no-such-kubelogin failed \(ENOENT\)/,
    ],
    [
      'the kubeconfig is broken',
      () => ['--kubeconfig', scratchFile(`users:\n- token: ${PASSWORD}\n  x: [`)],
      /not a valid kubeconfig/,
    ],
    ['the context is unknown', () => [...config({}, ADMIN), '--context', 'prod'], /no context named prod/],
    ['there is no kubeconfig', () => [], /Found no kube context/],
  ])('when %s', async (_, args, cause) => {
    const { code, stdout, stderr } = await command(['check', ...(await args())]);
    expect([code, stdout, stderr.trimEnd().split('\n').length]).toEqual([1, '', 1]);
    expect(stderr).toMatch(cause);
    expect(stderr).not.toContain(PASSWORD);
  });

  it('but is a gap beside one that can', async () => {
    const away = kubeconfigFile({ server: `https://127.0.0.1:${await freePort()}` }, {}, 'away');
    vi.stubEnv('KUBECONFIG', [plane.kubeconfig(), away].join(path.delimiter));
    const { code, report } = await checkJson(['--context', 'test', '--context', 'away']);
    expect([code, report.sources.map(({ verdict }) => verdict), briefGaps(report)]).toEqual([
      2,
      ['ready', 'incomplete'],
      ['unreachable away'],
    ]);
  });
});
