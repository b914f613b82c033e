import { parseCondition, select, type Order } from '../engine/inventory/query';
import { compareResources } from '../engine/report/order';
import type { Column, InventoryRow } from '../model/columns';
import { cellOf, columnOf, teamLabelOf } from './cells';
import type { CheckedTree } from './checked-tree';
import { matchingAmong } from './filters';
import type { ResourceNode } from './node';
import { nameOf, pageOf, type Paging } from './paging';
import { splitWhere, type Filters } from './state';
import { sortedBy, type Tree } from './tree';
import type { InventoryPage } from './types';

export interface InventoryQuery extends Partial<Filters> {
  columns?: Column[];
  sort?: Order;
  group?: Column;
}

function inCommandOrder(left: ResourceNode, right: ResourceNode): number {
  return left.source.position - right.source.position || compareResources(left, right);
}

/** What the conditions ask about follows what names a resource. */
function usualColumns(tree: Tree, asked: Column[]): Column[] {
  const isOfFiles = tree.sources.every(({ inventory }) => inventory.type === 'manifests');
  return [
    'name',
    'kind',
    'namespace',
    ...(teamLabelOf(tree) ? (['team'] as const) : []),
    ...(tree.sources.length > 1 ? (['environment'] as const) : []),
    ...asked,
    'apiVersion',
    'newestApiVersion',
    'region',
    'managedBy',
    ...(isOfFiles ? (['file'] as const) : (['health', 'age'] as const)),
  ];
}

/** Selected, sorted and grouped by the command's own code, on rows that have only the cells which that reads. */
export function inventoryPage(checked: CheckedTree, query: InventoryQuery & Paging): InventoryPage {
  const { tree } = checked;
  const where = splitWhere(query.where).map(parseCondition);
  const [sort, by] = [query.sort ? [query.sort] : [], query.group ? [query.group] : []];
  const asked = [...new Set([...where, ...sort].map(({ column }) => column))];
  const read = [...asked, ...by, ...(asked.includes('age') ? (['created'] as const) : [])].map(
    (column) => [column, columnOf(checked, column)] as const,
  );
  const matches = matchingAmong(sortedBy(tree, inCommandOrder), checked, { ...query, where: '' });
  // Where no cell is read, the rows of other pages are only counted.
  const nodes = read.length > 0 ? matches : pageOf(matches, query).items;
  const candidates = nodes.map((node) => {
    const cells = {} as InventoryRow['cells'];
    for (const [column, valueOf] of read) cells[column] = { value: valueOf(node) };
    return { id: node.id, cells };
  });

  const { rows, undecided, groups } = select(candidates, { where, sort, groupBy: by });
  const sizes = new Map(groups?.map((group) => [group.values[0], group.rows.length]));
  const columns = [
    ...new Set<Column>([
      'name',
      ...(query.columns ??
        usualColumns(
          tree,
          where.map(({ column }) => column),
        )),
    ]),
  ];
  const page = read.length > 0 ? pageOf(rows, query) : { ...pageOf(matches, query), items: rows };
  return {
    ...page,
    items: page.items.map(({ id, cells }) => {
      const node = tree.byId.get(id) as ResourceNode;
      const value = query.group && cells[query.group].value;
      return {
        ...nameOf(node),
        cells: columns.map((column) => cellOf(node, column, checked)),
        group: value === undefined ? null : { value, resources: sizes.get(value) ?? 0 },
      };
    }),
    columns,
    undecided: undecided.length,
  };
}
