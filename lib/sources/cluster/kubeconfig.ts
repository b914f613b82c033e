import { existsSync, readFileSync } from 'node:fs';
import { isIPv6 } from 'node:net';
import { homedir } from 'node:os';
import path from 'node:path';
import * as z from 'zod';
import { uniqueBy } from '../../model/util/collections';
import { asObject, asText } from '../../model/util/json';
import { errorCode, UserError } from '../../model/util/user-error';
import { parseAll } from '../../model/yaml/parse';

export const IN_CLUSTER = 'in-cluster';
const POD_USER = 'inClusterUser';
const SERVICE_ACCOUNT = '/var/run/secrets/kubernetes.io/serviceaccount';

/** It is checked only when a context uses it, so that a bad one spoils no other. */
export interface Entry {
  name: string;
  content: unknown;
  /** What its relative paths start from. */
  folder: string;
}

export interface Kubeconfig {
  clusters: Entry[];
  users: Entry[];
  contexts: Entry[];
  currentContext: string;
  /** Whether it stands for the pod's own service account. */
  isInCluster: boolean;
}

const entries = z.array(z.unknown()).nullish();
const fileShape = z
  .object({ clusters: entries, users: entries, contexts: entries, 'current-context': z.string().nullish() })
  .nullish();

function loadFile(file: string): Kubeconfig {
  let content: z.infer<typeof fileShape>;
  try {
    content = fileShape.parse(parseAll(readFileSync(file, 'utf8'))[0]);
  } catch (error) {
    // A parser's message would quote the file, tokens included.
    throw new UserError(
      `Cannot read the kubeconfig ${file}: ${errorCode(error) ?? 'it is not a valid kubeconfig'}`,
    );
  }
  const folder = path.dirname(path.resolve(file));
  const entriesOf = (type: 'cluster' | 'user' | 'context'): Entry[] =>
    (content?.[`${type}s`] ?? []).map(asObject).flatMap((entry) => {
      const name = asText(entry.name);
      return name ? { name, content: entry[type], folder } : [];
    });
  return {
    clusters: entriesOf('cluster'),
    users: entriesOf('user'),
    contexts: entriesOf('context'),
    currentContext: content?.['current-context'] ?? '',
    isInCluster: false,
  };
}

/** As in kubectl, the first file that has a name wins. */
function merge(configs: Kubeconfig[]): Kubeconfig {
  const firstOfEachName = (list: 'clusters' | 'users' | 'contexts'): Entry[] =>
    uniqueBy(
      configs.flatMap((config) => config[list]),
      ({ name }) => name,
    );
  return {
    clusters: firstOfEachName('clusters'),
    users: firstOfEachName('users'),
    contexts: firstOfEachName('contexts'),
    currentContext: configs.map(({ currentContext }) => currentContext).find(Boolean) ?? '',
    isInCluster: false,
  };
}

function podConfig(host: string, folder: string): Kubeconfig {
  const server = `https://${isIPv6(host) ? `[${host}]` : host}:${process.env.KUBERNETES_SERVICE_PORT ?? 443}`;
  const only = (content: object, name = IN_CLUSTER): Entry[] => [{ name, content, folder }];
  return {
    clusters: only({ server, 'certificate-authority': 'ca.crt' }),
    users: only({ tokenFile: 'token' }, POD_USER),
    contexts: only({ cluster: IN_CLUSTER, user: POD_USER }),
    currentContext: IN_CLUSTER,
    isInCluster: true,
  };
}

/** `podRoot` is where the pod's file system begins; only tests have it elsewhere. */
export function loadKubeconfig(explicitFile: string | undefined, podRoot = ''): Kubeconfig {
  if (explicitFile !== undefined) return merge([loadFile(explicitFile)]);

  const listed = process.env.KUBECONFIG?.split(path.delimiter).filter(Boolean) ?? [];
  const candidates = listed.length > 0 ? listed : [path.join(homedir(), '.kube', 'config')];
  const config = merge(candidates.filter((file) => existsSync(file)).map(loadFile));
  if (config.contexts.length > 0) return config;
  const host = process.env.KUBERNETES_SERVICE_HOST;
  if (host) return podConfig(host, `${podRoot}${SERVICE_ACCOUNT}`);
  throw new UserError(
    `Found no kube context in ${candidates.join(', ')}. Pass --kubeconfig, name manifests to check, or try --demo.`,
  );
}
