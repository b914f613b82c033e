import { checkoutRemotes } from './checkouts';
import { fetchedRemotes } from './fetched';
import { openNetwork } from './network';
import { OFFLINE, type RemoteAccess, type RemoteReading, type Remotes } from './remotes';

/** Gives the remotes of each reading. A checkout is read anew each time, and comes before the network. */
export function remotesOpener(access: RemoteAccess): (reading?: RemoteReading) => Remotes {
  const network = openNetwork(access);
  return (reading = {}) => {
    network.sweep();
    const near = checkoutRemotes(reading.checkouts ?? access.checkouts, network, reading);
    const far = access.mayFetch ? fetchedRemotes(network) : OFFLINE;
    return {
      repository: async (wanted) => (await near.repository(wanted)) ?? far.repository(wanted),
      file: async (url) => (await near.file(url)) ?? far.file(url),
      chart: async (wanted) => (await near.chart(wanted)) ?? far.chart(wanted),
    };
  };
}
