import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import * as z from 'zod';
import { parseJson } from '../../model/util/json';
import { errorCode, UserError } from '../../model/util/user-error';
import type { ClusterEntry, ExecEntry } from './kubeconfig-entries';

const EXTENSION = 'client.authentication.k8s.io/exec';

const credentialShape = z.object({
  status: z
    .object({
      token: z.string().nullish(),
      clientCertificateData: z.string().nullish(),
      clientKeyData: z.string().nullish(),
    })
    .refine(({ token, clientCertificateData }) => token || clientCertificateData),
});

function clusterInfo(cluster: ClusterEntry): object {
  return {
    server: cluster.server,
    'tls-server-name': cluster['tls-server-name'],
    'insecure-skip-tls-verify': cluster['insecure-skip-tls-verify'] || undefined,
    'certificate-authority-data': cluster['certificate-authority-data'],
    'proxy-url': cluster['proxy-url'],
    'disable-compression': cluster['disable-compression'] || undefined,
    config: cluster.extensions?.find(({ name }) => name === EXTENSION)?.extension ?? null,
  };
}

/** client-node's own runner hides the plugin's prompts, such as kubelogin's device code, and tells it nothing. */
export async function runCredentialPlugin(
  { apiVersion, command, args, env, provideClusterInfo }: ExecEntry,
  cluster: ClusterEntry,
  signal: AbortSignal,
): Promise<z.infer<typeof credentialShape>['status']> {
  const spec = { ...(provideClusterInfo && { cluster: clusterInfo(cluster) }), interactive: false };
  try {
    const child = spawn(command, args ?? [], {
      env: {
        ...process.env,
        ...Object.fromEntries((env ?? []).map(({ name, value }) => [name, value ?? ''])),
        KUBERNETES_EXEC_INFO: JSON.stringify({ kind: 'ExecCredential', apiVersion, spec }),
      },
      stdio: ['ignore', 'pipe', 'pipe'],
      signal,
    });
    child.stderr.pipe(process.stderr, { end: false });
    // Its own children may outlive it, and hold the pipes open.
    child.once('error', () => [child.stdout, child.stderr].forEach((pipe) => pipe.destroy()));
    const [, output] = await Promise.all([once(child, 'close'), text(child.stdout)]);
    return credentialShape.parse(child.exitCode === 0 && parseJson(output)).status;
  } catch (error) {
    // The error's own message may quote the output, which is the token.
    const code = errorCode(error);
    throw new UserError(`the credential plugin ${command} failed${code ? ` (${code})` : ''}`);
  }
}
