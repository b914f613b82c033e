import { dump } from 'js-yaml';
import { afterAll, afterEach, beforeAll, expect, it, vi } from 'vitest';
import type { Diff } from '../../lib/model/diff';
import { LABELS } from '../../lib/operators/aso/keys';
import { OPERATOR_NAMESPACE } from '../support/clusters';
import { checkJson, command, planJson } from '../support/command';
import { borrowControlPlane, type ControlPlane } from '../support/control-plane';
import { rebuiltCrd } from '../support/crds';
import {
  applied,
  managedCluster,
  operatorDeployment,
  PASSWORD,
  resourceGroup,
  SUBSCRIPTION,
  windowsProfile,
} from '../support/fixtures';
import { kubeconfigFile } from '../support/kubeconfig';
import { base64 } from '../support/loopback';
import { scratchFile } from '../support/scratch';
import { startWebhook } from '../support/webhook';

const READY = { type: 'Ready', status: 'True' };
const GROUPS = ['kept', 'deleted', 'replaced', 'broken'].map((name) => resourceGroup(name));
const operator = operatorDeployment(
  OPERATOR_NAMESPACE,
  'mirror.example:5000/aso:v2.7.0',
  {},
  { env: [{ name: 'AZURE_CLIENT_SECRET', value: PASSWORD }] },
);

let plane: ControlPlane;
let webhook: Awaited<ReturnType<typeof startWebhook>>;

beforeAll(async () => {
  [plane, webhook] = await Promise.all([borrowControlPlane(), startWebhook()]);
  const { admin } = plane;
  const kinds = ['resources/ResourceGroup', 'containerservice/ManagedCluster'];
  await admin.installCrds(kinds.map((type) => webhook.attach(rebuiltCrd(type, 'v2.7.0'))));
  await admin.createNamespace(OPERATOR_NAMESPACE);
  await admin.grant('reader', [
    { apiGroups: ['apiextensions.k8s.io', 'apps', 'containerservice.azure.com'], resources: ['*'] },
  ]);
  await Promise.all(
    [operator, ...GROUPS, applied(managedCluster('v1api20231001', windowsProfile()))].map(admin.create),
  );
  for (const group of GROUPS)
    await admin.setStatus(group, {
      id: `${SUBSCRIPTION}/resourceGroups/${group.metadata.name}`,
      conditions: [READY],
    });
});
afterEach(() => vi.useRealTimers());
afterAll(() => Promise.all([plane.stop(), webhook.stop()]));

async function snapshot(kubeconfig: string, ...args: string[]) {
  const { code, stdout, stderr } = await command(['snapshot', '--kubeconfig', kubeconfig, ...args]);
  expect(code, stderr).toBe(0);
  return { file: scratchFile(stdout), text: stdout, stderr };
}

async function diff(old: string, current: string) {
  const { code, stdout } = await command(['diff', old, current, '-o', 'json']);
  const [source] = (JSON.parse(stdout) as Diff).sources;
  return {
    code,
    changes: source.changes.map(({ change, resource }) => `${change} ${resource.name}`),
    source,
  };
}

it('gives the report and the plan of several clusters, and holds no secret', async () => {
  const users = ['auditee', 'reader'];
  const kubeconfig = scratchFile(
    dump({
      clusters: [{ name: 'test', cluster: plane.cluster }],
      users: users.map((name) => ({ name, user: { token: `${name}-token` } })),
      contexts: users.map((name) => ({ name, context: { cluster: 'test', user: name } })),
    }),
  );
  const contexts = users.flatMap((name) => ['--context', name]);
  vi.useFakeTimers({ toFake: ['Date'] });
  const { file, text, stderr } = await snapshot(kubeconfig, ...contexts);
  const cluster = ['--kubeconfig', kubeconfig, ...contexts];
  const [{ report }, { plan }] = [await checkJson(cluster), await planJson(cluster)];
  vi.useRealTimers();

  expect(report).toMatchObject({ verdict: 'blocked', sources: [{ name: 'auditee' }, { name: 'reader' }] });
  expect((await checkJson(['--snapshot', file])).report).toEqual(report);
  expect((await planJson(['--snapshot', file])).plan).toEqual(plan);
  expect(text).toContain('"adminPassword":"<masked>"');
  expect(text + stderr).not.toMatch(new RegExp(`${PASSWORD}|auditee-token|reader-token`));
  expect(new Set(plane.auditEvents('auditee').map(({ verb }) => verb))).toEqual(new Set(['get', 'list']));
});

it('says as whom it read', async () => {
  const readerOf = async (user: object) =>
    JSON.parse((await snapshot(kubeconfigFile(plane.cluster, user))).text).sources[0].reader;
  const { cert, key } = plane.clientCertificate;
  const shared = { server: plane.cluster.server, user: 'test' };
  expect(await readerOf({ token: 'admin-token' })).toEqual({ ...shared, subject: null });
  expect(await readerOf({ token: 'admin-token', as: 'tenant' })).toEqual({ ...shared, subject: 'tenant' });
  expect(await readerOf({ 'client-certificate-data': base64(cert), 'client-key-data': base64(key) })).toEqual(
    { ...shared, subject: 'reader' },
  );
});

it('finds what really changed, under any context name, and nothing that was merely not read', async () => {
  const { admin } = plane;
  const renamed = kubeconfigFile(plane.cluster, { token: 'admin-token' }, 'renamed');
  const before = await snapshot(plane.kubeconfig());
  expect(await diff(before.file, (await snapshot(renamed)).file)).toMatchObject({ code: 0, changes: [] });
  expect(await diff(before.file, (await snapshot(plane.kubeconfig('reader'))).file)).toMatchObject({
    code: 2,
    changes: [],
  });

  const [kept, deleted, replaced, broken] = GROUPS;
  await Promise.all([deleted, replaced].map(admin.remove));
  await admin.create(replaced);
  await admin.setStatus(broken, { conditions: [{ ...READY, status: 'False', severity: 'Error' }] });
  await admin.remove(operator);
  await admin.create(operatorDeployment(OPERATOR_NAMESPACE, 'aso:v2.15.0'));
  for (const group of [kept, replaced])
    await admin.request('PATCH', admin.pathOf(group), {
      metadata: { labels: { [LABELS.lastReconciled]: 'v2.15.0' } },
    });

  expect(await diff(before.file, (await snapshot(renamed)).file)).toMatchObject({
    code: 3,
    changes: [
      'missing deleted',
      'recreated replaced',
      'arm-id-lost replaced',
      'unready broken',
      'unready replaced',
      'not-reconciled aks',
      'not-reconciled broken',
    ],
    source: { target: 'v2.15.0', reconciled: { count: 2, total: 4 } },
  });
});
