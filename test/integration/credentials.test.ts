import { execFile } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import path from 'node:path';
import { promisify } from 'node:util';
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from 'vitest';
import { readCluster } from '../../lib/sources/cluster';
import { createClient } from '../../lib/sources/cluster/client';
import { selectContext } from '../../lib/sources/cluster/connection';
import { loadKubeconfig } from '../../lib/sources/cluster/kubeconfig';
import { findTool } from '../support/binaries';
import { checkJson, command } from '../support/command';
import { borrowControlPlane, type ControlPlane } from '../support/control-plane';
import { rebuiltCrd } from '../support/crds';
import { operators, PASSWORD, resourceGroup } from '../support/fixtures';
import { kubeconfigFile, kubeconfigText } from '../support/kubeconfig';
import { base64, certificate, freePort, listen } from '../support/loopback';
import { briefGaps } from '../support/reports';
import { scratchFile, scratchFolder } from '../support/scratch';

const ADMIN = { token: 'admin-token' };

let plane: ControlPlane;
beforeAll(async () => {
  plane = await borrowControlPlane();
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
      operators,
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
    vi.stubEnv('HTTPS_PROXY', address);
    const config = kubeconfigFile({ ...plane.cluster, server: 'https://cluster.test:6443' }, ADMIN);
    // Nothing may look the made-up name up, so make sure of the proxy first.
    expect(selectContext(loadKubeconfig(config)).proxy).toBe(address);

    await expectReady(['--kubeconfig', config]);
    proxy.close();
    expect([...tunnels]).toEqual(['cluster.test:6443']);
  });
});

describe.skipIf(!findTool('kubectl'))('a kubeconfig signs in as the same user as in kubectl', () => {
  // It answers with the token in its environment, and records what it was told.
  const PLUGIN = `require('fs').appendFileSync(process.argv[2] + '/told', process.env.KUBERNETES_EXEC_INFO.trim() + '\\n');
    const { apiVersion } = JSON.parse(process.env.KUBERNETES_EXEC_INFO);
    console.log(JSON.stringify({ apiVersion, kind: 'ExecCredential', status: JSON.parse(process.env.STATUS) }));`;
  const certificateData = () => ({
    'client-certificate-data': base64(plane.clientCertificate.cert),
    'client-key-data': base64(plane.clientCertificate.key),
  });

  it.each<[string, (exec: (status?: object) => object) => object, string, number]>([
    ['a token before a plugin', (exec) => ({ ...ADMIN, exec: exec() }), 'admin', 0],
    ['a certificate before a plugin', (exec) => ({ ...certificateData(), exec: exec() }), 'reader', 0],
    ['a token file before a token', () => ({ ...ADMIN, tokenFile: 'token' }), 'visitor', 0],
    ['a token where its file is missing', () => ({ ...ADMIN, tokenFile: 'missing' }), 'admin', 0],
    ['a plugin', (exec) => ({ token: '', exec: exec() }), 'tenant', 1],
    [
      'a plugin that is told of the cluster',
      (exec) => ({ exec: { ...exec(), provideClusterInfo: true } }),
      'tenant',
      1,
    ],
    [
      "a plugin's certificate",
      (exec) => ({
        exec: exec({
          clientCertificateData: plane.clientCertificate.cert,
          clientKeyData: plane.clientCertificate.key,
        }),
      }),
      'reader',
      1,
    ],
    [
      'impersonation',
      () => ({
        ...ADMIN,
        as: 'ann',
        'as-uid': '7',
        'as-groups': ['a', 'b, c'],
        'as-user-extra': { 'example.com/scopes': ['x', 'y'] },
      }),
      'ann',
      0,
    ],
  ])('with %s, beside entries that are unused and bad', async (_, userOf, username, runs) => {
    const records = scratchFolder({ told: '' });
    const exec = (status: object = { token: 'tenant-token' }) => ({
      apiVersion: 'client.authentication.k8s.io/v1',
      interactiveMode: 'Never',
      command: process.execPath,
      args: [scratchFile(PLUGIN, 'plugin.cjs'), records],
      env: [{ name: 'STATUS', value: JSON.stringify(status) }],
    });
    const extensions = [{ name: 'client.authentication.k8s.io/exec', extension: { audience: 'aks' } }];
    const config = {
      'current-context': 'test',
      contexts: [
        { name: 'half', context: { user: 'gone' } },
        { name: 'bare' },
        { name: 'test', context: { cluster: 'test', user: 'test' } },
      ],
      clusters: [
        { name: 'empty', cluster: {} },
        {
          name: 'test',
          cluster: { server: plane.cluster.server, 'certificate-authority': 'ca.crt', extensions },
        },
      ],
      users: [
        { name: 'gone', user: { tokenFile: 'missing' } },
        { name: 'test', user: userOf(exec) },
      ],
    };
    const folder = scratchFolder({
      config: JSON.stringify(config),
      token: 'visitor-token\n',
      'ca.crt': plane.authority,
    });
    const file = path.join(folder, 'config');
    const told = () =>
      readFileSync(path.join(records, 'told'), 'utf8')
        .split('\n')
        .slice(0, -1)
        .map((line) => JSON.parse(line));

    const whoAmI = ['--kubeconfig', file, '--cache-dir', folder, 'auth', 'whoami', '-ojson'];
    const theirs = JSON.parse((await promisify(execFile)(findTool('kubectl')!, whoAmI)).stdout).status;
    const toldByKubectl = told();
    const client = createClient(selectContext(loadKubeconfig(file)));
    const ours = await client
      .post('/apis/authentication.k8s.io/v1/selfsubjectreviews', {}, new AbortController().signal)
      .finally(client.close);
    expect(ours).toHaveProperty('status', theirs);
    expect([theirs.userInfo.username, toldByKubectl.length]).toEqual([username, runs]);
    expect(told().slice(runs)).toEqual(toldByKubectl);
  });
});

it('sends no credential in the clear beyond this machine', async () => {
  const seen = new Set();
  const cluster = createServer((request, response) => {
    seen.add(request.headers.authorization);
    response.writeHead(401).end();
  });
  const proxy = createServer().on('connect', (_, socket) => {
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    cluster.emit('connection', socket);
  });
  const address = `http://127.0.0.1:${await listen(proxy)}`;
  await command([
    'check',
    '--kubeconfig',
    kubeconfigFile({ server: 'cluster.test:8080', 'proxy-url': address }, ADMIN),
  ]);
  proxy.close();
  expect([...seen]).toEqual([undefined]);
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
    [
      'the token file is missing',
      () => config({}, { tokenFile: 'gone' }),
      /gone, which the kubeconfig names, cannot be read \(ENOENT\)/,
    ],
    ['a field has the wrong type', () => config({}, { token: [PASSWORD] }), /user test has an invalid token/],
    [
      'groups are impersonated without a user',
      () => config({}, { ...ADMIN, 'as-groups': ['a'] }),
      /without as/,
    ],
    [
      'the plugin outlasts --timeout',
      () => [...withPlugin('setTimeout(() => {}, 600_000)').args, '--timeout', '1'],
      /not read within 1 s/,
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
