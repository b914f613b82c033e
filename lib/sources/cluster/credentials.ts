import { readFile } from 'node:fs/promises';
import type { OutgoingHttpHeaders } from 'node:http';
import type { RequestOptions } from 'node:https';
import type { User } from '@kubernetes/client-node';
import { KubeConfig } from '@kubernetes/client-node/dist/config.js';
import { isLoopback } from '../../model/util/loopback';
import { errorCode, UserError } from '../../model/util/user-error';
import type { Connection } from './connection';
import { runCredentialPlugin } from './credential-plugin';
import type { ClusterEntry, UserEntry } from './kubeconfig-entries';

async function read(file: string): Promise<Buffer> {
  return readFile(file).catch((error: unknown) => {
    throw new UserError(`${file}, which the kubeconfig names, cannot be read (${errorCode(error)})`);
  });
}

async function inBase64(data: string | undefined, file: string | undefined): Promise<string | undefined> {
  return data ?? (file && (await read(file)).toString('base64'));
}

/** The file is read each time, since it may be rotated. As in kubectl, `token` stands in where that fails. */
async function tokenOf({ token, tokenFile }: UserEntry): Promise<string | undefined> {
  if (!tokenFile) return token;
  const content = await (token ? read(tokenFile).catch(() => '') : read(tokenFile));
  return content.toString().trim() || token;
}

async function identityOf(
  user: UserEntry,
  cluster: ClusterEntry,
  signal: AbortSignal,
): Promise<Omit<User, 'name'>> {
  const own = {
    token: await tokenOf(user),
    certData: await inBase64(user['client-certificate-data'], user['client-certificate']),
    keyData: await inBase64(user['client-key-data'], user['client-key']),
    username: user.username,
    password: user.password ?? '',
    authProvider: user['auth-provider'],
  };
  // kubectl runs a plugin only for a user who has no other credential.
  if (!user.exec || own.token || own.username || own.certData) return own;
  const { token, clientCertificateData, clientKeyData } = await runCredentialPlugin(
    user.exec,
    cluster,
    signal,
  );
  return {
    token: token ?? undefined,
    certData: btoa(clientCertificateData ?? ''),
    keyData: btoa(clientKeyData ?? ''),
  };
}

function impersonationHeaders(user: UserEntry): OutgoingHttpHeaders {
  const escape = (key: string): string =>
    encodeURIComponent(key).replaceAll('(', '%28').replaceAll(')', '%29');
  const headers: [string, string | string[] | null | undefined][] = [
    ['Impersonate-User', user.as],
    ['Impersonate-Uid', user['as-uid']],
    ['Impersonate-Group', user['as-groups']],
    ...Object.entries(user['as-user-extra'] ?? {}).map(([key, values]): (typeof headers)[number] => [
      `Impersonate-Extra-${escape(key)}`,
      values,
    ]),
  ];
  return Object.fromEntries(headers.flatMap(([name, value]) => (value?.length ? [[name, value]] : [])));
}

/** Request options with the user's credentials, and an agent that keeps its connections. The signal ends a plugin. */
export async function resolveCredentials(
  { name, server, proxy, clusterEntry, userEntry }: Connection,
  signal: AbortSignal,
): Promise<RequestOptions> {
  const isPlain = server.startsWith('http:');
  const caData = await inBase64(
    clusterEntry['certificate-authority-data'],
    clusterEntry['certificate-authority'],
  );
  // Like kubectl, send no credential over the network in the clear.
  const isExposed = isPlain && (proxy !== undefined || !isLoopback(new URL(server).hostname));
  const identity = isExposed
    ? {}
    : await identityOf(userEntry, { ...clusterEntry, 'certificate-authority-data': caData }, signal);

  const config = new KubeConfig();
  config.loadFromClusterAndUser(
    {
      name,
      server,
      caData,
      proxyUrl: proxy,
      tlsServerName: clusterEntry['tls-server-name'],
      // client-node refuses plain HTTP, which `kubectl proxy` speaks, without this.
      skipTLSVerify: isPlain || clusterEntry['insecure-skip-tls-verify'] === true,
    },
    { name, ...identity },
  );
  const options: RequestOptions = { headers: impersonationHeaders(userEntry) };
  await config.applyToHTTPSOptions(options).catch(() => {
    // The error's own message may quote a token.
    throw new UserError('its credentials could not be loaded');
  });
  Object.assign(options.agent ?? {}, { keepAlive: true });
  return options;
}
