import { EMPTY } from '../engine/inventory/query';
import { UNKNOWN, type Column } from '../model/columns';
import { compareReleases, isAfter } from '../model/release';
import { compareText } from '../model/util/collections';
import { valuesAt } from './cells';
import type { CheckedTree } from './checked-tree';
import type { ResourceNode } from './node';
import { some } from './paging';
import { joinWhere, splitWhere } from './state';
import type { Bar, Overview, Some } from './types';

const BARS_SHOWN = 100;

const NOT_APPLICABLE = 'does not apply';
const STABILITY_LABELS: Record<string, string> = { stable: 'Stable', preview: 'Preview' };

/** Neighbours in the tree mostly have the same value, and comparing is cheaper than counting each. */
function countBy<Key>(nodes: ResourceNode[], keyOf: (node: ResourceNode) => Key): [Key, number][] {
  const counters = new Map<Key, { key: Key; count: number }>();
  let last: { key: Key; count: number } | undefined;
  for (const node of nodes) {
    const key = keyOf(node);
    if (!last || last.key !== key) counters.set(key, (last = counters.get(key) ?? { key, count: 0 }));
    last.count += 1;
  }
  return [...counters.values()].map(({ key, count }) => [key, count]);
}

/** `where` is the page's own, which each bar's link must keep. */
export function breakdownsOf(
  checked: CheckedTree,
  nodes: ResourceNode[],
  where?: string,
): Overview['breakdowns'] {
  const bar = (label: string, count: number, ...conditions: string[]): Bar => ({
    label,
    count,
    filters: { where: joinWhere([...splitWhere(where), ...conditions]) },
  });

  function byColumn(column: Column): Some<Bar> {
    const values = valuesAt(checked, column);
    const bars = countBy(nodes, ({ index }) => values[index] ?? EMPTY)
      .sort(([leftValue, left], [rightValue, right]) => right - left || compareText(leftValue, rightValue))
      .map(([value, count]) => bar(value === EMPTY ? NOT_APPLICABLE : value, count, `${column}=${value}`));
    return some(bars, BARS_SHOWN);
  }

  function byApiVersion(): Some<Bar> {
    const [removedIn, stability] = [valuesAt(checked, 'removedIn'), valuesAt(checked, 'stability')];
    const targets = checked.sources.map(({ context }) => context.target).sort(compareReleases);
    const target = targets.at(-1) ?? '';
    const counts = countBy(nodes, ({ index }) => removedIn[index] ?? null);
    const unknown = counts.find(([release]) => release === UNKNOWN)?.[1];
    const removed = counts.filter(([release]) => release && release !== UNKNOWN && !isAfter(release, target));
    const releases = removed.map(([release]) => release).sort();
    const apart = [...releases, ...(unknown ? [UNKNOWN] : [])];
    const served = countBy(nodes, ({ index }) =>
      apart.includes(removedIn[index] ?? null) ? null : (stability[index] ?? EMPTY),
    );
    const others = apart.length > 0 ? [`removedIn!=${apart.join()}`] : [];
    const bars = [
      bar(
        `Removed by ${target}`,
        removed.reduce((sum, [, count]) => sum + count, 0),
        `removedIn=${releases.join()}`,
      ),
      ...served
        .sort(([, left], [, right]) => right - left)
        .flatMap(([value, count]) =>
          value ? bar(STABILITY_LABELS[value] ?? NOT_APPLICABLE, count, `stability=${value}`, ...others) : [],
        ),
      bar(UNKNOWN, unknown ?? 0, `removedIn=${UNKNOWN}`),
    ];
    return some(
      bars.filter(({ count }) => count > 0),
      BARS_SHOWN,
    );
  }

  return {
    apiVersion: byApiVersion(),
    service: byColumn('service'),
    kind: byColumn('kind'),
    namespace: byColumn('namespace'),
    region: byColumn('region'),
    subscription: byColumn('subscription'),
    health: byColumn('health'),
  };
}
