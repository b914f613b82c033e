import { EMPTY } from '../engine/inventory/query';
import { UNKNOWN, type Column } from '../model/columns';
import { compareReleases, isAfter } from '../model/release';
import { compareText, remember, sumsBy } from '../model/util/collections';
import { BY_SUBTREE, columnOf } from './cells';
import type { CheckedTree, Outcome } from './checked-tree';
import type { Nodes, ResourceNode } from './node';
import { some } from './paging';
import { joinWhere, splitWhere } from './state';
import type { Bar, Overview, Some } from './types';

const BARS_SHOWN = 100;

const NOT_APPLICABLE = 'does not apply';
const STABILITY_LABELS: Record<string, string> = { stable: 'Stable', preview: 'Preview' };

type Counts = [value: string, resources: number][];

// Most subtrees outlive a change, and so does the list of their resources.
const countsIn = remember<Nodes, Partial<Record<Column, Counts>>>(() => ({}));

/** `matches` and `outcomes` hold the same resources. `where` is the page's own, which each bar's link must keep. */
export function breakdownsOf(
  checked: CheckedTree,
  matches: Nodes[],
  outcomes: Outcome[],
  where?: string,
): Overview['breakdowns'] {
  const bar = (label: string, count: number, ...conditions: string[]): Bar => ({
    label,
    count,
    filters: { where: joinWhere([...splitWhere(where), ...conditions]) },
  });

  /** For what like resources have in common. */
  const countBy = <Key>(keyOf: (node: ResourceNode) => Key): [Key, number][] => [
    ...sumsBy(
      outcomes,
      ({ members }) => keyOf(members[0]),
      ({ members }) => members.length,
    ),
  ];

  function countsOf(column: Column): Counts {
    const read = columnOf(checked, column);
    const valueOf = (node: ResourceNode): string => read(node) ?? EMPTY;
    if (!BY_SUBTREE.includes(column)) return countBy(valueOf);
    const counts = matches.flatMap((nodes) => (countsIn(nodes)[column] ??= [...sumsBy(nodes, valueOf)]));
    return [
      ...sumsBy(
        counts,
        ([value]) => value,
        ([, count]) => count,
      ),
    ];
  }

  function byColumn(column: Column): Some<Bar> {
    const bars = countsOf(column)
      .sort(([leftValue, left], [rightValue, right]) => right - left || compareText(leftValue, rightValue))
      .map(([value, count]) => bar(value === EMPTY ? NOT_APPLICABLE : value, count, `${column}=${value}`));
    return some(bars, BARS_SHOWN);
  }

  function byApiVersion(): Some<Bar> {
    const [removedIn, stability] = [columnOf(checked, 'removedIn'), columnOf(checked, 'stability')];
    const targets = checked.sources.map(({ context }) => context.target).sort(compareReleases);
    const target = targets.at(-1) ?? '';
    const counts = countBy(removedIn);
    const unknown = counts.find(([release]) => release === UNKNOWN)?.[1];
    const removed = counts.filter(([release]) => release && release !== UNKNOWN && !isAfter(release, target));
    const releases = removed.map(([release]) => release).sort();
    const apart = [...releases, ...(unknown ? [UNKNOWN] : [])];
    const served = countBy((node) => (apart.includes(removedIn(node)) ? null : (stability(node) ?? EMPTY)));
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
