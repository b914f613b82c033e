import { onTestFinished, vi } from 'vitest';
import type { Capacity } from '../../lib/sources/cluster/capacity';
import { selectContext } from '../../lib/sources/cluster/connection';
import { loadKubeconfig } from '../../lib/sources/cluster/kubeconfig';
import { watchCluster, type WatchOptions } from '../../lib/sources/cluster/live';
import { operators } from './fixtures';

const QUICK = { tickMs: 10, firstBackoffMs: 20, steadyMs: 50 };

export function until<Result>(check: () => Result) {
  return vi.waitFor(check, { timeout: 30_000, interval: 10 });
}

/** Follows a cluster with short waits, until the test ends. */
export async function follow(
  kubeconfig: string,
  options: WatchOptions = {},
  namespaces: string[] | null = null,
  capacity?: Capacity,
) {
  const onChange = vi.fn();
  const connection = selectContext(loadKubeconfig(kubeconfig));
  const watcher = await watchCluster(connection, { namespaces, capacity }, operators, onChange, {
    ...options,
    timing: { ...QUICK, ...options.timing },
  });
  onTestFinished(watcher.stop);
  /** The state, the names of the resources, and the reasons of the gaps. */
  const summary = () => {
    const { resources = [], gaps = [] } = watcher.inventory() ?? {};
    const words = [...resources.map(({ name }) => name), ...gaps.map(({ reason }) => `!${reason}`)];
    return [watcher.freshness().state, ...words].join(' ');
  };
  const untilShown = (expected: string) =>
    until(() => {
      if (summary() !== expected) throw new Error(`Expected "${expected}", but "${summary()}" is shown`);
    });
  return { ...watcher, onChange, summary, untilShown };
}
