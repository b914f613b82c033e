import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createAdmin } from './admin';
import { controlPlaneBinaries, findTool } from './binaries';
import { createEtcdClient } from './etcd';
import { kubeconfigFile } from './kubeconfig';
import { base64, certificate, eventually, freePort } from './loopback';

/** Each has the token `<name>-token`. The first two may do anything; the others, what a test grants. */
const USERS = ['admin', 'auditee', 'reader', 'tenant', 'visitor'];

const AUDIT_POLICY = {
  apiVersion: 'audit.k8s.io/v1',
  kind: 'Policy',
  rules: [{ level: 'Metadata', users: USERS.slice(1) }],
};

// Go's default spends much of the API server's time on collecting garbage.
const GO_SETTINGS = { GOGC: '400', GOMEMLIMIT: '1200MiB' };

export type ControlPlane = Awaited<ReturnType<typeof startControlPlane>>;

interface Settings {
  /** The URL of a webhook that is asked after RBAC. */
  authorizer?: string;
  goSettings?: Record<string, string>;
  apiServerFlags?: Record<string, string>;
}

/** A real etcd and kube-apiserver on loopback. Only for tests that kill or reconfigure them: others borrow one. */
export async function startControlPlane({
  authorizer,
  goSettings = GO_SETTINGS,
  apiServerFlags,
}: Settings = {}) {
  const { etcd, apiServer } = await controlPlaneBinaries();
  const [serving, client] = await Promise.all([certificate(), certificate('reader')]);
  // Not a scratch folder, which ends with its test file.
  const folder = mkdtempSync(path.join(tmpdir(), 'aso-ready-plane-'));
  const files = {
    'tls.crt': serving.cert,
    'tls.key': serving.key,
    'client-ca.crt': client.cert,
    'tokens.csv': USERS.map(
      (user, index) => `${user}-token,${user},${index},${index < 2 ? 'system:masters' : 'people'}`,
    ).join('\n'),
    'audit.json': JSON.stringify(AUDIT_POLICY),
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(path.join(folder, name), content);
  const [etcdUrl, peerUrl] = [`http://127.0.0.1:${await freePort()}`, `http://127.0.0.1:${await freePort()}`];
  const port = await freePort();

  function start(binary: string, flags: Record<string, string | number>) {
    const log = openSync(path.join(folder, `${path.basename(binary)}.log`), 'a');
    const args = Object.entries(flags).map(([name, value]) => `--${name}=${value}`);
    const env = { ...process.env, ...goSettings };
    const child = spawn(binary, args, { cwd: folder, env, stdio: ['ignore', log, log] });
    return { child, exited: once(child, 'exit') };
  }

  const processes: ReturnType<typeof start>[] = [];
  function destroy() {
    process.off('exit', destroy).off('SIGTERM', terminate);
    for (const { child } of processes) child.kill('SIGKILL');
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
  // Vitest ends its workers by this signal, which brings no `exit` event.
  function terminate() {
    destroy();
    process.kill(process.pid, 'SIGTERM');
  }
  process.on('exit', destroy).on('SIGTERM', terminate);

  // With an old etcd, this feature fills the log with errors.
  const gate = 'SizeBasedListCostEstimate';
  const hasGate = execFileSync(apiServer, ['--help']).includes(gate);
  function startEtcd() {
    const started = start(etcd, {
      'data-dir': 'etcd',
      'unsafe-no-fsync': 'true',
      'listen-client-urls': etcdUrl,
      'advertise-client-urls': etcdUrl,
      'listen-peer-urls': peerUrl,
      'initial-advertise-peer-urls': peerUrl,
      'initial-cluster': `default=${peerUrl}`,
    });
    processes.push(started);
    return started;
  }
  let storage = startEtcd();
  function startApiServer() {
    const started = start(apiServer, {
      'etcd-servers': etcdUrl,
      'secure-port': port,
      'bind-address': '127.0.0.1',
      'advertise-address': '127.0.0.1',
      'endpoint-reconciler-type': 'none',
      'tls-cert-file': 'tls.crt',
      'tls-private-key-file': 'tls.key',
      'client-ca-file': 'client-ca.crt',
      'token-auth-file': 'tokens.csv',
      'authorization-mode': 'RBAC',
      'service-cluster-ip-range': '10.0.0.0/24',
      'service-account-issuer': 'https://127.0.0.1',
      'service-account-key-file': 'tls.crt',
      'service-account-signing-key-file': 'tls.key',
      'audit-policy-file': 'audit.json',
      'audit-log-path': 'audit.log',
      ...(authorizer && {
        'authorization-mode': 'RBAC,Webhook',
        'authorization-webhook-version': 'v1',
        'authorization-webhook-config-file': kubeconfigFile({ server: authorizer }, {}),
      }),
      ...(hasGate && { 'feature-gates': `${gate}=false` }),
      ...apiServerFlags,
    });
    processes.push(started);
    return started;
  }
  let running = startApiServer();

  const cluster = { server: `https://127.0.0.1:${port}`, 'certificate-authority-data': base64(serving.cert) };
  const admin = createAdmin(cluster.server, serving.cert);
  await eventually(() => admin.request('GET', '/readyz'));
  await eventually(() => admin.request('GET', '/api/v1/namespaces/default'));

  const store = createEtcdClient(etcdUrl);
  const restore = await store.checkpoint();
  const auditLog = () => readFileSync(path.join(folder, 'audit.log'));
  let auditStart = 0;
  let collector: ReturnType<typeof start> | undefined;

  async function killApiServer() {
    running.child.kill('SIGKILL');
    await running.exited;
  }

  return {
    admin,
    cluster,
    etcdUrl,
    port,
    authority: serving.cert,
    /** Signs in as `reader`. */
    clientCertificate: client,
    kubeconfig: (user = 'admin') => kubeconfigFile(cluster, { token: `${user}-token` }),
    killApiServer,
    async killEtcd() {
      storage.child.kill('SIGKILL');
      await storage.exited;
    },
    async restartEtcd() {
      storage = startEtcd();
      await eventually(() => admin.request('GET', '/readyz'));
    },
    /** On the same port and etcd. It kills the old one, if that still runs. */
    async restartApiServer() {
      await killApiServer();
      running = startApiServer();
      await eventually(() => admin.request('GET', '/readyz'));
    },
    /** It learns of new CRDs only every 30 seconds, so install them first. */
    startGarbageCollector() {
      const kubeconfig = kubeconfigFile(cluster, { token: 'admin-token' });
      collector = start(findTool('kube-controller-manager')!, {
        kubeconfig,
        controllers: 'garbagecollector',
        'leader-elect': 'false',
        'secure-port': 0,
      });
      processes.push(collector);
    },
    auditEvents: (user: string) =>
      auditLog()
        .toString('utf8', auditStart)
        .split('\n')
        .slice(0, -1)
        .map((line) => JSON.parse(line))
        .filter((event) => event.user.username === user && event.stage === 'RequestReceived'),
    /** With their objects. */
    async removeCrds() {
      await store.removeCrds();
      await admin.untilNoCrds();
    },
    /** Back to how it started. */
    async reset() {
      collector?.child.kill('SIGKILL');
      await collector?.exited;
      await restore();
      await admin.untilNoCrds();
      auditStart = auditLog().length;
    },
    async stop() {
      destroy();
      await Promise.all(processes.map(({ exited }) => exited));
    },
  };
}

const idle: ControlPlane[] = [];

/** An empty control plane. Its `stop` resets it, and keeps it for the next test file in this worker. */
export async function borrowControlPlane(): Promise<ControlPlane> {
  const plane = idle.pop() ?? (await startControlPlane());
  return {
    ...plane,
    async stop() {
      await plane.reset();
      idle.push(plane);
    },
  };
}
