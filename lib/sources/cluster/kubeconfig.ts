import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { KubeConfig } from '@kubernetes/client-node';
import { loadAll } from 'js-yaml';
import { uniqueBy } from '../../shared/collections';
import { asList, asObject, asText, type JsonObject } from '../../shared/json';
import { errorCode, UserError } from '../../shared/user-error';

export const IN_CLUSTER = 'in-cluster';

/** Two things that kubectl reads in a user's entry and client-node does not. */
function asKubectlReads(user: JsonObject, folder: string): JsonObject {
  const adapted = { ...user };
  const tokenFile = asText(user.tokenFile);
  if (tokenFile) {
    const file = path.resolve(folder, tokenFile);
    adapted.token = readFileSync(file, 'utf8').trim();
    // The only place where client-node keeps the path, which is needed again when the token is rotated.
    adapted['auth-provider'] ??= { name: 'kubeconfig', config: { tokenFile: file } };
  }

  const exec = asObject(user.exec);
  const command = asText(exec.command);
  if (command && command !== path.basename(command))
    adapted.exec = { ...exec, command: path.resolve(folder, command) };
  return adapted;
}

function loadFile(file: string): KubeConfig {
  const folder = path.dirname(path.resolve(file));
  const config = new KubeConfig();
  try {
    const content = asObject(loadAll(readFileSync(file, 'utf8'), { json: true })[0]);
    const users = asList(content.users)
      .map(asObject)
      .map((entry) => ({ ...entry, user: asKubectlReads(asObject(entry.user), folder) }));
    config.loadFromString(JSON.stringify({ ...content, users }));
  } catch (error) {
    // A parser's message would quote the file, tokens included.
    throw new UserError(
      `Cannot read the kubeconfig ${file}: ${errorCode(error) ?? 'it is not a valid kubeconfig'}`,
    );
  }
  config.makePathsAbsolute(folder);
  return config;
}

/** kubectl lets the first file win, where client-node would refuse a repeated name. */
function merge(configs: KubeConfig[]): KubeConfig {
  const firstOfEachName = <Entry extends { name: string }>(pick: (config: KubeConfig) => Entry[]): Entry[] =>
    uniqueBy(configs.flatMap(pick), ({ name }) => name);
  const merged = new KubeConfig();
  merged.loadFromOptions({
    clusters: firstOfEachName(({ clusters }) => clusters),
    users: firstOfEachName(({ users }) => users),
    contexts: firstOfEachName(({ contexts }) => contexts),
    currentContext: configs.map(({ currentContext }) => currentContext).find(Boolean) ?? '',
  });
  return merged;
}

/** `podRoot` is where the pod's file system begins; only tests have it elsewhere. */
export function loadKubeconfig(explicitFile: string | undefined, podRoot = ''): KubeConfig {
  if (explicitFile !== undefined) return merge([loadFile(explicitFile)]);

  const listed = process.env.KUBECONFIG?.split(path.delimiter).filter(Boolean) ?? [];
  const candidates = listed.length > 0 ? listed : [path.join(homedir(), '.kube', 'config')];
  const config = merge(candidates.filter((file) => existsSync(file)).map(loadFile));
  if (config.contexts.length > 0) return config;
  if (!process.env.KUBERNETES_SERVICE_HOST) {
    throw new UserError(
      `Found no kube context in ${candidates.join(', ')}. Pass --kubeconfig, name manifests to check, or try --demo.`,
    );
  }
  config.loadFromCluster(podRoot);
  config.contexts = config.contexts.map((context) => ({ ...context, name: IN_CLUSTER }));
  config.setCurrentContext(IN_CLUSTER);
  return config;
}
