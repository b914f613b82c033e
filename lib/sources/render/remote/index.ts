import type { OnPath } from '../../files/paths';
import { checkoutRemotes } from './checkouts';
import { fetchedRemotes } from './fetched';
import { openNetwork } from './network';
import { OFFLINE, type RemoteAccess, type Remotes } from './remotes';

/** Gives the remotes of each reading. A checkout is read anew each time, and comes before the network. */
export function remotesOpener(access: RemoteAccess): (onPath?: OnPath) => Remotes {
  const network = openNetwork(access);
  return (onPath) => {
    network.sweep();
    const near = checkoutRemotes(access.checkouts, network, onPath);
    const far = access.mayFetch ? fetchedRemotes(network) : OFFLINE;
    return {
      repository: async (wanted) => (await near.repository(wanted)) ?? far.repository(wanted),
      file: async (url) => (await near.file(url)) ?? far.file(url),
      chart: async (wanted) => (await near.chart(wanted)) ?? far.chart(wanted),
    };
  };
}
