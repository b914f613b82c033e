import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { openSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { createAdmin } from './admin';
import { controlPlaneBinaries, findTool } from './binaries';
import { kubeconfigFile } from './kubeconfig';
import { base64, certificate, eventually, freePort } from './loopback';
import { scratchFolder } from './scratch';

/** Each has the token `<name>-token`. The first two may do anything; the others, what a test grants. */
const USERS = ['admin', 'auditee', 'reader', 'tenant', 'visitor'];

const AUDIT_POLICY = {
  apiVersion: 'audit.k8s.io/v1',
  kind: 'Policy',
  rules: [{ level: 'Metadata', users: USERS.slice(1) }],
};

export type ControlPlane = Awaited<ReturnType<typeof startControlPlane>>;

/** A real etcd and kube-apiserver on loopback. */
export async function startControlPlane() {
  const { etcd, apiServer } = await controlPlaneBinaries();
  const [serving, client] = await Promise.all([certificate(), certificate('reader')]);
  const folder = scratchFolder({
    'tls.crt': serving.cert,
    'tls.key': serving.key,
    'client-ca.crt': client.cert,
    'tokens.csv': USERS.map(
      (user, index) => `${user}-token,${user},${index},${index < 2 ? 'system:masters' : 'people'}`,
    ).join('\n'),
    'audit.json': JSON.stringify(AUDIT_POLICY),
  });
  const [etcdUrl, peerUrl] = [`http://127.0.0.1:${await freePort()}`, `http://127.0.0.1:${await freePort()}`];
  const port = await freePort();

  function start(binary: string, flags: Record<string, string | number>) {
    const log = openSync(path.join(folder, `${path.basename(binary)}.log`), 'a');
    const args = Object.entries(flags).map(([name, value]) => `--${name}=${value}`);
    const child = spawn(binary, args, { cwd: folder, stdio: ['ignore', log, log] });
    process.once('exit', () => child.kill('SIGKILL'));
    return { child, exited: once(child, 'exit') };
  }

  // With an old etcd, this feature fills the log with errors.
  const gate = 'SizeBasedListCostEstimate';
  const hasGate = execFileSync(apiServer, ['--help']).includes(gate);
  const processes: ReturnType<typeof start>[] = [];
  function startEtcd() {
    const started = start(etcd, {
      'data-dir': 'etcd',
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
      ...(hasGate && { 'feature-gates': `${gate}=false` }),
    });
    processes.push(started);
    return started;
  }
  let running = startApiServer();

  const cluster = { server: `https://127.0.0.1:${port}`, 'certificate-authority-data': base64(serving.cert) };
  const admin = createAdmin(cluster.server, serving.cert);
  await eventually(() => admin.request('GET', '/readyz'));
  await eventually(() => admin.request('GET', '/api/v1/namespaces/default'));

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
      processes.push(
        start(findTool('kube-controller-manager')!, {
          kubeconfig,
          controllers: 'garbagecollector',
          'leader-elect': 'false',
          'secure-port': 0,
        }),
      );
    },
    auditEvents: (user: string) =>
      readFileSync(path.join(folder, 'audit.log'), 'utf8')
        .split('\n')
        .slice(0, -1)
        .map((line) => JSON.parse(line))
        .filter((event) => event.user.username === user && event.stage === 'RequestReceived'),
    async stop() {
      for (const { child } of processes) child.kill('SIGKILL');
      await Promise.all(processes.map(({ exited }) => exited));
    },
  };
}
