import { unreachableInventory } from '../../model/create-inventory';
import { UserError } from '../../model/util/user-error';
import { printable } from '../../model/util/words';
import type { Readers } from '../operator';
import type { Source } from '../source';
import { readCluster, type ClusterRequest } from '.';
import { createAccessReviewer } from './access-review';
import { createCapacity } from './capacity';
import { selectContext, type Connection } from './connection';
import { loadKubeconfig, type Kubeconfig } from './kubeconfig';

const FLEET_TIMEOUT_SECONDS = 300;

export interface ClustersRequest extends ClusterRequest {
  /** None stands for the current one. */
  contexts: string[] | 'all';
}

/** For commands alone: `serve` has its log and its pages. */
function onLongWait(line: string): void {
  process.stderr.write(`${printable(line)}\n`);
}

function sourceOf(
  connection: Connection,
  request: ClusterRequest,
  isOneOfSeveral: boolean,
  operators: Readers,
): Source {
  const timeoutSeconds = request.timeoutSeconds ?? (isOneOfSeveral ? FLEET_TIMEOUT_SECONDS : undefined);
  return {
    name: connection.name,
    type: 'cluster',
    read: async () => [
      await readCluster({ ...connection, onLongWait }, { ...request, timeoutSeconds }, operators),
    ],
    async watch(onChange) {
      const { watchCluster } = await import('./live');
      // As in `readSources`: one of several that cannot be reached is a gap.
      return watchCluster(connection, request, operators, onChange, { keepsTrying: isOneOfSeveral });
    },
    mayList: createAccessReviewer(connection),
  };
}

/** A kubeconfig gathers broken contexts over time, and nobody asked for those by name. */
function everyContext(config: Kubeconfig, request: ClusterRequest, operators: Readers): Source[] {
  if (config.contexts.length === 0) throw new UserError('The kubeconfig has no context');
  return config.contexts.map(({ name }) => {
    try {
      return sourceOf(selectContext(config, name), request, config.contexts.length > 1, operators);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      const inventory = unreachableInventory({ name, type: 'cluster' }, error.message);
      return { name, type: 'cluster', isFixed: true, read: () => Promise.resolve([inventory]) };
    }
  });
}

export function openClusters({ contexts, ...asked }: ClustersRequest, operators: Readers): Source[] {
  const request = { capacity: createCapacity(), ...asked };
  const config = loadKubeconfig(request.kubeconfig);
  if (contexts === 'all') return everyContext(config, request, operators);
  const names = contexts.length > 0 ? [...new Set(contexts)] : [undefined];
  return names.map((name) => sourceOf(selectContext(config, name), request, names.length > 1, operators));
}
