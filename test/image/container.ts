import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { findExecutable } from '../support/executables';
import { environmentOf, type PodSpec } from '../support/pod';

export const SERVICE_ACCOUNT = '/var/run/secrets/kubernetes.io/serviceaccount';

const run = (program: string, ...args: string[]) => execFileSync(program, args, { encoding: 'utf8' }).trim();

/**
 * Stands in for the container runtime, since `buildah run` cannot have a read-only root. `volumes` holds each of the
 * pod's mounts at its own path.
 */
export function createContainer(image: string, pod: PodSpec, volumes: string, injected: object) {
  const [{ args, volumeMounts = [], securityContext }] = pod.containers;
  const { runAsUser, runAsGroup } = pod.securityContext;
  const name = run('buildah', 'from', '--pull=never', image);
  const root = run('buildah', 'mount', name);
  const { Entrypoint, Env, User } = JSON.parse(run('buildah', 'inspect', name)).OCIv1.config;

  run('mount', '--bind', root, root);
  run('mount', '--rbind', '/dev', `${root}/dev`);
  run('mount', '--types=proc', 'proc', `${root}/proc`);
  for (const { mountPath, readOnly } of [...volumeMounts, { mountPath: SERVICE_ACCOUNT, readOnly: true }]) {
    // Links are followed as the container sees them.
    const target = root + run('chroot', root, 'realpath', '--canonicalize-missing', mountPath);
    run('mount', '--mkdir', '--bind', '-o', readOnly ? 'ro' : 'rw', path.join(volumes, mountPath), target);
  }
  if (securityContext.readOnlyRootFilesystem) run('mount', '-o', 'remount,bind,ro', root);

  const env = {
    HOME: run('chroot', root, 'getent', 'passwd', String(runAsUser)).split(':')[5],
    ...Object.fromEntries(Env.map((entry: string) => entry.split(/=(.*)/, 2))),
    ...injected,
    ...environmentOf(pod),
  };
  const limits = [
    `--reuid=${runAsUser}`,
    `--regid=${runAsGroup}`,
    '--clear-groups',
    ...securityContext.capabilities.drop.map((capability) => `--bounding-set=-${capability.toLowerCase()}`),
    ...(securityContext.allowPrivilegeEscalation ? [] : ['--no-new-privs']),
  ];

  function start(command: string[]) {
    const child = spawn(findExecutable('chroot')!, [root, 'setpriv', ...limits, ...command], { env });
    const printed = { stdout: '', stderr: '' };
    child.stdout.on('data', (chunk) => (printed.stdout += chunk));
    child.stderr.on('data', (chunk) => (printed.stderr += chunk));
    return { child, printed, ended: once(child, 'close').then(([code]) => ({ code, ...printed })) };
  }

  return {
    imageUser: User as string,
    start: () => start([...Entrypoint, ...args]),
    exec: (...command: string[]) => start(command).ended,
    remove() {
      run('umount', '--lazy', root);
      run('buildah', 'rm', name);
    },
  };
}
