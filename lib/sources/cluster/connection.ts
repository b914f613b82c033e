import { KubeConfig, type User } from '@kubernetes/client-node';
import { getProxyForUrl } from 'proxy-from-env';
import { asObject } from '../../shared/json';
import { isLoopback } from '../../shared/loopback';
import { UserError } from '../../shared/user-error';
import { IN_CLUSTER } from './kubeconfig';

export interface Connection {
  name: string;
  server: string;
  /** The name of the user's entry, if the context has one. */
  user: string | null;
  /** Whether it is the pod's own service account, which has no context. */
  isInCluster: boolean;
  config: KubeConfig;
}

function proxyFor(server: string): string | undefined {
  return isLoopback(new URL(server).hostname) ? undefined : getProxyForUrl(server) || undefined;
}

/** A configuration that holds one context and nothing else. */
export function selectContext(all: KubeConfig, name: string = all.currentContext): Connection {
  if (!name) throw new UserError('The kubeconfig has no current context. Choose one with --context.');
  const context = all.getContextObject(name);
  if (!context) throw new UserError(`The kubeconfig has no context named ${name}`);
  const cluster = all.getCluster(context.cluster);
  if (!cluster || !/^https?:/.test(cluster.server) || !URL.canParse(cluster.server)) {
    throw new UserError(`The context ${name} has no cluster with an http or https address`);
  }

  const user: User = all.getUser(context.user) ?? { name: 'anonymous' };
  const config = new KubeConfig();
  config.loadFromClusterAndUser(
    {
      ...cluster,
      proxyUrl: cluster.proxyUrl ?? proxyFor(cluster.server),
      // client-node refuses plain HTTP, which `kubectl proxy` speaks, without this.
      skipTLSVerify: cluster.skipTLSVerify || cluster.server.startsWith('http:'),
    },
    user,
  );
  return {
    name,
    server: cluster.server,
    user: all.getUser(context.user)?.name ?? null,
    isInCluster: name === IN_CLUSTER && asObject(user.authProvider).name === 'tokenFile',
    config,
  };
}
