import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { environmentOf, type PodSpec } from '../support/pod';

export const SERVICE_ACCOUNT = '/var/run/secrets/kubernetes.io/serviceaccount';

const buildah = (...args: string[]) => execFileSync('buildah', args, { encoding: 'utf8' }).trim();

/** Stands in for the container runtime. `volumes` holds each of the pod's mounts at its own path. */
export function createContainer(image: string, pod: PodSpec, volumes: string, injected: object) {
  const [{ args, volumeMounts = [], securityContext }] = pod.containers;
  const { runAsUser, runAsGroup } = pod.securityContext;
  const name = buildah('from', '--pull=never', image);
  const root = buildah('mount', name);
  const { Entrypoint, User } = JSON.parse(buildah('inspect', name)).OCIv1.config;
  const flags = [
    `--user=${runAsUser}:${runAsGroup}`,
    ...securityContext.capabilities.drop.map((capability) => `--cap-drop=${capability}`),
    ...Object.entries({ ...injected, ...environmentOf(pod) }).map(([key, value]) => `--env=${key}=${value}`),
    ...[...volumeMounts, { mountPath: SERVICE_ACCOUNT, readOnly: true }].map(
      ({ mountPath, readOnly }) =>
        `--volume=${path.join(volumes, mountPath)}:${mountPath}:${readOnly ? 'ro' : 'rw'}`,
    ),
  ];

  // Buildah has no flag for a read-only root. The first run makes the mount points.
  buildah('run', ...flags, name, 'true');
  if (securityContext.readOnlyRootFilesystem) execFileSync('mount', ['--bind', '-o', 'ro', root, root]);

  function start(command: string[]) {
    const privileges = securityContext.allowPrivilegeEscalation ? [] : ['--no-new-privs'];
    const child = spawn('setpriv', [...privileges, 'buildah', 'run', ...flags, name, '--', ...command], {
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    const printed = { stdout: '', stderr: '' };
    child.stdout.on('data', (chunk) => (printed.stdout += chunk));
    child.stderr.on('data', (chunk) => (printed.stderr += chunk));
    return { printed, ended: once(child, 'close').then(([code]) => ({ code, ...printed })) };
  }

  return {
    imageUser: User as string,
    start: () => start([...Entrypoint, ...args]),
    exec: (...command: string[]) => start(command).ended,
    remove() {
      if (securityContext.readOnlyRootFilesystem) execFileSync('umount', ['--lazy', root]);
      buildah('rm', name);
    },
  };
}
