import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { checkJson } from '../support/command';
import { borrowControlPlane, type ControlPlane } from '../support/control-plane';
import { rebuiltCrd } from '../support/crds';
import { readEvents } from '../support/events';
import { managedCluster, PASSWORD, resourceGroup, windowsProfile } from '../support/fixtures';
import { fleetKubeconfig, kubeconfigFile } from '../support/kubeconfig';
import { eventually, freePort, listen } from '../support/loopback';
import { startRelay } from '../support/relay';
import { scratchFile } from '../support/scratch';
import { COMMAND, startServe } from '../support/serve';

let plane: ControlPlane;

beforeAll(async () => {
  plane = await borrowControlPlane();
  await plane.admin.installOperator();
  const { admin } = plane;
  await admin.installCrds(
    ['resources/ResourceGroup', 'containerservice/ManagedCluster'].map((type) => rebuiltCrd(type, 'v2.7.0')),
  );
  await admin.createNamespace('payroll');
  await admin.create(managedCluster('v1api20231001', windowsProfile(), 'ledger', { namespace: 'payroll' }));
});
afterAll(() => plane.stop());

async function serve(...parameters: Parameters<typeof startServe>) {
  const served = await startServe(...parameters);
  onTestFinished(async () => void (await served.stop()));
  return served;
}

/** A cluster that takes connections and says nothing. */
async function silentCluster() {
  const server = createServer((socket) => socket.resume().on('error', () => {}));
  onTestFinished(() => void server.close());
  return { ...plane.cluster, server: `https://127.0.0.1:${await listen(server)}` };
}

it('is set up by environment variables, and has metrics without names on a port of their own', async () => {
  const metricsPort = await freePort();
  const { url, get, log } = await serve([], {
    ASO_READY_KUBECONFIG: plane.kubeconfig(),
    ASO_READY_METRICS_PORT: String(metricsPort),
    ASO_READY_LOG_FORMAT: 'json',
    ASO_READY_TARGET: '2.8',
  });
  await get('report');
  const metrics = await (await fetch(`http://127.0.0.1:${metricsPort}/metrics`)).text();
  expect(metrics.split('\n')).toEqual(
    expect.arrayContaining([
      'aso_ready_verdict{source="test",verdict="blocked"} 1',
      'aso_ready_verdict{source="test",verdict="ready"} 0',
      'aso_ready_findings{source="test",rule="field-retyped",severity="blocker",waived="false"} 1',
      'aso_ready_data_age_seconds{source="test"} 0',
    ]),
  );
  expect(metrics).not.toMatch(/ledger|payroll/);
  expect((await fetch(`${url}/metrics`)).status).toBe(404);
  expect((await fetch(`http://127.0.0.1:${metricsPort}/api/v1/report`)).status).toBe(404);

  const lines = log().trim().split('\n');
  expect(lines.map((line) => JSON.parse(line).event)).toEqual(
    expect.arrayContaining(['listening', 'export']),
  );
  expect(log()).not.toMatch(new RegExp(`${PASSWORD}|admin-token`));
});

it.each([
  [{ ASO_READY_PORT: 'eighty' }, 'ASO_READY_PORT is invalid'],
  [{ ASO_READY_DEMO: 'yes' }, 'ASO_READY_DEMO is invalid. Use true or false.'],
  [{ ASO_READY_AUTH: 'basic' }, 'ASO_READY_AUTH is invalid'],
  [{ ASO_READY_HOST: '0.0.0.0' }, '--auth oidc, --auth proxy, or --auth none'],
  [{ ASO_READY_PUBLIC_URL: 'https://aso.example.com' }, '--auth oidc, --auth proxy, or --auth none'],
])('refuses to start with %o', (variables, message) => {
  const env = { ...process.env, ...variables };
  const { status, stderr } = spawnSync(process.execPath, [COMMAND, 'serve'], { env, encoding: 'utf8' });
  expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
});

it('refuses a stream past its limit, and ends the open ones cleanly on SIGTERM', async () => {
  const { request, stop } = await serve(['--kubeconfig', plane.kubeconfig(), '--max-streams', '2']);
  const streams = [await readEvents(request('events')), await readEvents(request('events'))];
  expect((await request('events')).status).toBe(503);
  expect(await stop()).toEqual([0, null]);
  expect(await Promise.all(streams.map(({ hasEndedCleanly }) => hasEndedCleanly))).toEqual([true, true]);
});

it('goes on, and still ends on SIGTERM, when the reader of its log has left', async () => {
  const { request, leaveLog, stop } = await serve(['--demo']);
  leaveLog();
  for (const route of ['report', 'plan']) expect((await request(route)).status).toBe(200);
  expect(await stop()).toEqual([0, null]);
});

it('picks up a rotated service-account token', async () => {
  const { admin } = plane;
  const accounts = ['first', 'second'].map((name) => ({
    apiVersion: 'v1',
    kind: 'ServiceAccount',
    metadata: { name, namespace: 'default' },
  }));
  const tokens = [];
  for (const account of accounts) {
    await admin.create(account);
    const user = `system:serviceaccount:default:${account.metadata.name}`;
    await admin.grant(user, [{ apiGroups: ['*'], resources: ['*'] }], undefined, ['get', 'list', 'watch']);
    tokens.push((await admin.request('POST', `${admin.pathOf(account)}/token`, { spec: {} })).status.token);
  }
  const relay = await startRelay(plane);
  const tokenFile = scratchFile(tokens[0]);
  const { get } = await serve(['--kubeconfig', kubeconfigFile(relay.cluster, { tokenFile })]);
  expect((await get('report')).sources[0].reader.subject).toMatch(/:first$/);

  writeFileSync(tokenFile, tokens[1]);
  await admin.remove(accounts[0]);
  await eventually(async () => {
    relay.cut();
    const { gaps, sources } = await get('report?refresh=true');
    expect([gaps, sources[0].reader.subject]).toEqual([[], expect.stringMatching(/:second$/)]);
  });
  await admin.create(resourceGroup('rotated'));
  await eventually(async () => expect((await get('rows?q=rotated')).matches).toBe(1));
});

it('is alive at once, and ready when a first scan has ended', async () => {
  const kubeconfig = fleetKubeconfig({ east: await silentCluster(), west: await silentCluster() });
  const waiting = await serve(['--kubeconfig', kubeconfig, '--all-contexts']);
  const statusOf = async (url: string) => (await fetch(url)).status;
  expect([await statusOf(`${waiting.url}/healthz`), await statusOf(`${waiting.url}/readyz`)]).toEqual([
    200, 503,
  ]);

  const { url, get } = await serve(['--kubeconfig', plane.kubeconfig()]);
  await get('report');
  expect(await statusOf(`${url}/readyz`)).toBe(200);
});

it('lets no slow cluster hold up another', async () => {
  const flags = [
    '--kubeconfig',
    fleetKubeconfig({ quick: plane.cluster, slow: await silentCluster() }),
    '--all-contexts',
  ];
  const { get } = await serve(flags);
  expect((await get('report?source=quick')).gaps).toEqual([]);
  expect((await get('fleet')).sources).toMatchObject([
    { name: 'quick', verdict: 'blocked', installed: 'v2.7.0', gaps: { total: 0 } },
    { name: 'slow', verdict: 'incomplete', gaps: { items: [{ reason: 'unreachable' }] } },
  ]);

  const { code, report } = await checkJson([...flags, '--timeout', '10']);
  expect([code, report.gaps]).toMatchObject([3, [{ source: 'slow', reason: 'unreachable' }]]);
});

it('stays up when a cluster outgrows its heap, and says so', async () => {
  const { admin } = plane;
  await admin.createNamespace('archive');
  const { get, log, url } = await serve(
    ['--kubeconfig', plane.kubeconfig(), '-n', 'archive', '--target', '2.7'],
    {
      NODE_OPTIONS: '--max-old-space-size=80',
    },
  );
  await eventually(async () => expect((await get('summary')).sources[0].freshness.state).toBe('live'));

  for (let index = 0; index < 8; index += 1) {
    const group = resourceGroup(`rg-${index}`, { namespace: 'archive' });
    await admin.create({
      ...group,
      spec: { ...group.spec, tags: { notes: `€${'!'.repeat(1_170_000)}${index}` } },
    });
  }

  await eventually(async () =>
    expect(log()).toMatch(/memory-limit .*80 MiB of heap.*resources.limits.memory/),
  );
  const { verdict, gaps } = await get('report');
  expect([verdict, gaps.map(({ reason }: { reason: string }) => reason)]).toEqual([
    'incomplete',
    ['memory-limit'],
  ]);
  expect((await fetch(url)).status).toBe(200);
});
