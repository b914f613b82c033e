import { isLoopback } from '../../model/util/loopback';
import { proxyFor } from '../../model/util/proxy';
import { UserError } from '../../model/util/user-error';
import type { Entry, Kubeconfig } from './kubeconfig';
import {
  readClusterEntry,
  readContext,
  readUserEntry,
  type ClusterEntry,
  type UserEntry,
} from './kubeconfig-entries';

export interface Connection {
  name: string;
  server: string;
  proxy: string | undefined;
  /** The name of the user's entry, if the context has one. */
  user: string | null;
  /** Whether it is the pod's own service account, which has no context. */
  isInCluster: boolean;
  clusterEntry: ClusterEntry;
  userEntry: UserEntry;
  /** Is given a line for the user when a request takes long. */
  onLongWait?: (line: string) => void;
}

function named(entries: Entry[], name: string | undefined): Entry | undefined {
  return entries.find((entry) => entry.name === name);
}

export function selectContext(config: Kubeconfig, name: string = config.currentContext): Connection {
  if (!name) throw new UserError('The kubeconfig has no current context. Choose one with --context.');
  const entry = named(config.contexts, name);
  if (!entry) throw new UserError(`The kubeconfig has no context named ${name}`);
  const context = readContext(entry);
  const clusterEntry = readClusterEntry(named(config.clusters, context.cluster));
  const address = clusterEntry.server?.replace(/\/$/, '') ?? '';
  // kubectl speaks plain HTTP to a bare host and port.
  const server = address.includes('://') ? address : `http://${address}`;
  if (!/^https?:/.test(server) || !URL.canParse(server))
    throw new UserError(`The context ${name} has no cluster with an http or https address`);

  const proxy =
    clusterEntry['proxy-url'] ?? (isLoopback(new URL(server).hostname) ? undefined : proxyFor(server));
  if (proxy && !(/^(https?|socks5h?):\/\//.test(proxy) && URL.canParse(proxy)))
    throw new UserError(`The proxy for the context ${name} is not an http, https or socks5 address`);

  const user = named(config.users, context.user);
  const { isInCluster } = config;
  return {
    name,
    server,
    proxy,
    user: user?.name ?? null,
    isInCluster,
    clusterEntry,
    userEntry: readUserEntry(user),
  };
}
