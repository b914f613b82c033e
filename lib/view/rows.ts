import { sumBy } from 'es-toolkit/math';
import type { CheckedTree } from './checked-tree';
import { healthLabel, placeholderLabel } from './health';
import { layoutOf, type LayoutQuery, type Position } from './layout';
import type { TreeNode } from './node';
import { nameOf, type Paging } from './paging';
import { rootCauseOf } from './root-cause';
import { countBelow } from './tally';
import { nodeOf } from './tree';
import type { Row, Rows } from './types';

function toRow(node: TreeNode, position: Position, checked: CheckedTree): Row {
  const { resource, standsFor, source } = node;
  const summaries = checked.outcomeOf(node)?.summaries ?? [];
  return {
    ...nameOf(node),
    source: source.inventory.name,
    standsFor,
    version: resource && (resource.version?.version ?? 'unknown'),
    producer: resource && node.traits.producer,
    health: resource
      ? healthLabel({ health: resource.health, owner: node.ownership.owner })
      : placeholderLabel(standsFor, source.inventory.type === 'manifests'),
    isTerminating: resource?.lifecycle.isTerminating ?? false,
    location: resource?.location ?? null,
    ...rootCauseOf(node),
    worst:
      summaries.find(({ isWaived, severity }) => !isWaived && severity !== 'info') ?? summaries[0] ?? null,
    findings: summaries.length,
    below: countBelow(node, checked),
    ...position,
  };
}

export function rowsOf(checked: CheckedTree, query: LayoutQuery & Paging & { locate?: string }): Rows {
  const { offset, limit } = query;
  const stretches = layoutOf(checked, query);
  const sought = nodeOf(checked.tree, query.locate);
  const items: Row[] = [];
  let located = null;
  let start = 0;
  for (const { size, mayHold, layOut } of stretches) {
    const at = sought && mayHold(sought) ? layOut().shown.indexOf(sought) : -1;
    if (at >= 0) located = start + at;
    if (start < offset + limit && start + size > offset) {
      const { shown, positionOf } = layOut();
      for (const node of shown.slice(Math.max(0, offset - start), offset + limit - start))
        items.push(toRow(node, positionOf(node, start), checked));
    }
    start += size;
  }
  return { items, total: start, offset, matches: sumBy(stretches, ({ matches }) => matches), located };
}
