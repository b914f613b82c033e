import { join } from 'shlex';
import type { Access } from './inventory';

export function accessFlags(access: Access | null, contextFlag = '--context'): string[] {
  return [
    ...(access?.kubeconfig ? ['--kubeconfig', access.kubeconfig] : []),
    ...(access?.context ? [contextFlag, access.context] : []),
  ];
}

/** A command line for a POSIX shell, aimed at the cluster that was read and at no other. */
export function kubectl(access: Access | null, namespace: string | null, ...args: string[]): string {
  return join(['kubectl', ...accessFlags(access), ...(namespace === null ? [] : ['-n', namespace]), ...args]);
}
