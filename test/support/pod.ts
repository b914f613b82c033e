import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Admin } from './admin';

export interface PodSpec {
  serviceAccountName: string;
  securityContext: { runAsUser: number; runAsGroup: number; fsGroup: number };
  containers: {
    args: string[];
    env: { name: string; value: string }[];
    volumeMounts?: { name: string; mountPath: string; readOnly?: boolean }[];
    securityContext: {
      allowPrivilegeEscalation: boolean;
      readOnlyRootFilesystem: boolean;
      capabilities: { drop: string[] };
    };
  }[];
  volumes?: {
    name: string;
    emptyDir?: object;
    configMap?: { name: string };
    secret?: { secretName: string; items: { key: string; path: string }[] };
  }[];
}

export function environmentOf({ containers }: PodSpec) {
  return Object.fromEntries(containers[0].env.map(({ name, value }) => [name, value]));
}

/** Stands in for the kubelet: writes a pod's volumes under `root`, and returns its environment with paths to match. */
export async function mountPod(admin: Admin, namespace: string, pod: PodSpec, root: string) {
  const dataOf = async (route: string): Promise<Record<string, string>> =>
    (await admin.request('GET', `/api/v1/namespaces/${namespace}/${route}`)).data;

  for (const { name, mountPath } of pod.containers[0].volumeMounts ?? []) {
    const { configMap, secret, emptyDir } = pod.volumes!.find((volume) => volume.name === name)!;
    mkdirSync(path.join(root, mountPath), { recursive: true });
    if (emptyDir) continue;
    const data = await dataOf(secret ? `secrets/${secret.secretName}` : `configmaps/${configMap!.name}`);
    const files = secret
      ? secret.items.map((item) => [item.path, Buffer.from(data[item.key], 'base64')] as const)
      : Object.entries(data);
    for (const [file, content] of files) writeFileSync(path.join(root, mountPath, file), content);
  }
  return Object.fromEntries(
    Object.entries(environmentOf(pod)).map(([name, value]) => [
      name,
      value.startsWith('/') ? root + value : value,
    ]),
  );
}
