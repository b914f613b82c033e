import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import type { Report } from '../../lib/model/report';
import { startControlPlane, type ControlPlane } from '../support/control-plane';
import { rebuiltCrd } from '../support/crds';
import { managedCluster, operatorDeployment, resourceGroup } from '../support/fixtures';
import { chartFiles, git, repositoryOf } from '../support/gitops';
import { helm } from '../support/helm';
import { mountPod, type PodSpec } from '../support/pod';
import { yaml } from '../support/repository';
import { scratchFolder } from '../support/scratch';
import { createContainer, SERVICE_ACCOUNT } from './container';

const NAMESPACE = 'tools';
const SECRET = 'a-secret-that-the-proxy-and-the-pod-share';
const WAIVER = { rule: 'version-removed', name: 'other', reason: 'Retired first.', expires: '2999-01-01' };
const VALUES = {
  image: { repository: process.env.IMAGE },
  auth: { mode: 'proxy', existingSecret: 'sign-in', auditorGroups: ['platform'] },
  target: '2.20',
  waivers: [WAIVER],
  metrics: { enabled: true },
};

let plane: ControlPlane;
let volumes: string;
let container: ReturnType<typeof createContainer>;

beforeAll(async () => {
  plane = await startControlPlane();
  const { admin } = plane;
  const types = ['resources/ResourceGroup', 'containerservice/ManagedCluster'];
  await admin.installCrds(types.map((type) => rebuiltCrd(type, 'v2.14.0')));
  await admin.createNamespace(NAMESPACE);
  await admin.create(operatorDeployment('default', 'aso:v2.14.0'));
  await admin.create(resourceGroup());
  const core = `/api/v1/namespaces/${NAMESPACE}`;
  await admin.request('POST', `${core}/secrets`, {
    metadata: { name: 'sign-in' },
    stringData: { 'proxy-secret': SECRET },
  });

  const installed = helm(
    ['install', '--kubeconfig', plane.kubeconfig(), '-n', NAMESPACE, 'aso-ready'],
    VALUES,
  );
  expect(installed.status, installed.stderr).toBe(0);
  const pod: PodSpec = (
    await admin.request('GET', `/apis/apps/v1/namespaces/${NAMESPACE}/deployments/aso-ready`)
  ).spec.template.spec;

  volumes = scratchFolder();
  await mountPod(admin, NAMESPACE, pod, volumes);
  const { token } = (
    await admin.request('POST', `${core}/serviceaccounts/${pod.serviceAccountName}/token`, { spec: {} })
  ).status;
  mkdirSync(volumes + SERVICE_ACCOUNT, { recursive: true });
  for (const [name, text] of Object.entries({ token, 'ca.crt': plane.authority, namespace: NAMESPACE }))
    writeFileSync(path.join(volumes, SERVICE_ACCOUNT, name), text);
  // As fsGroup leaves them: root's, and open to the group alone.
  execFileSync('chown', ['-R', `0:${pod.securityContext.fsGroup}`, volumes]);
  execFileSync('chmod', ['-R', 'g=u,o=', volumes]);

  container = createContainer(process.env.IMAGE!, pod, volumes, {
    KUBERNETES_SERVICE_HOST: '127.0.0.1',
    KUBERNETES_SERVICE_PORT: plane.port,
  });
});
afterAll(async () => {
  container?.remove();
  await plane.stop();
});

it('runs without root or capabilities, and can write to /tmp alone', async () => {
  expect(container.imageUser).toBe('1000:1000');
  const { stdout } = await container.exec('cat', '/proc/self/status');
  expect(stdout).toMatch(/^Uid:\t1000\t[^]*^CapBnd:\t0+$[^]*^NoNewPrivs:\t1$/m);
  expect((await container.exec('touch', '/var/tmp/file')).stderr).toContain('Read-only file system');
  expect((await container.exec('touch', '/tmp/file')).code).toBe(0);
});

it('builds a repository with its own Kustomize, Helm and Git', async () => {
  const repository = repositoryOf({ 'README.md': '' });
  git(repository, 'add', '.');
  git(repository, 'commit', '-m', 'Start');
  const template = yaml(managedCluster('VERSION')).replace('VERSION', '{{ .Values.version }}');
  const change = repositoryOf({
    'overlay/kustomization.yaml': { resources: ['aks.yaml'], namePrefix: 'built-' },
    'overlay/aks.yaml': managedCluster('v1api20231001'),
    ...chartFiles('chart', { 'aks.yaml': template }, { version: 'v1api20231001' }),
  });
  const folder = path.join(volumes, 'tmp', 'repository');
  for (const source of [change, repository]) cpSync(source, folder, { recursive: true });
  execFileSync('chown', ['-R', '1000:1000', folder]);

  const check = 'cd /tmp/repository && aso-ready check . --base HEAD --target 2.20 -o json';
  const { code, stdout, stderr } = await container.exec('sh', '-c', check);
  expect(code, stderr).toBe(3);
  const { gaps, resources, findings } = JSON.parse(stdout) as Report;
  expect(gaps).toEqual([]);
  expect(resources.map(({ name }) => name).sort()).toEqual(['aks', 'built-aks']);
  expect(findings.filter(({ rule, isNew }) => rule === 'version-removed' && isNew)).toHaveLength(2);
});

it('follows the cluster as its service account, and exits 0 on SIGTERM', async () => {
  const { child, printed, ended } = container.start();
  const url = 'http://127.0.0.1:3000';
  const headers = {
    'X-Aso-Ready-Secret': SECRET,
    'X-Forwarded-User': 'ada',
    'X-Forwarded-Groups': 'platform',
  };
  const get = (route: string) => fetch(url + route, { headers });
  const until = (verdict: string, resources: number) =>
    vi.waitFor(async () => {
      const summary = await get('/api/v1/summary').then(
        (response) => response.json(),
        () => printed,
      );
      expect(summary).toMatchObject({
        verdict,
        counts: { gaps: 0, resources },
        sources: [{ freshness: { state: 'live' }, operators: [{ installed: 'v2.14.0', target: 'v2.20.0' }] }],
      });
    }, 60_000);
  await until('ready', 1);
  await plane.admin.create(managedCluster('v1api20231001'));
  await until('blocked', 2);

  for (const probe of ['/healthz', '/readyz']) expect((await fetch(url + probe)).status).toBe(200);
  expect((await fetch(`${url}/api/v1/report`)).status).toBe(401);
  expect(await (await get('/api/v1/report')).text()).toContain(WAIVER.reason);
  expect(await (await fetch('http://127.0.0.1:9090/metrics')).text()).toMatch(/verdict="blocked"} 1/);
  const assets = new Set((await (await get('/')).text()).match(/\/_next\/static\/[^"\\]+/g));
  expect(assets.size).toBeGreaterThan(1);
  for (const route of [...assets, '/findings', '/plan', '/catalogue'])
    expect([route, (await get(route)).status]).toEqual([route, 200]);

  child.kill('SIGTERM');
  const { code, stderr } = await ended;
  expect(code, stderr).toBe(0);
  const events = stderr.trim().split('\n');
  expect(events.map((line) => JSON.parse(line).event)).not.toContain('fault');
});
