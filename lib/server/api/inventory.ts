import * as z from 'zod';
import { buildingInventoryTable } from '../../engine/inventory/build';
import { parseColumn, parseCondition, parseOrder } from '../../engine/inventory/query';
import { COLUMN_KEYS } from '../../model/columns';
import { memoize } from '../../model/util/collections';
import { INVENTORY_FORMATS } from '../../output/inventory';
import { pathInRepository } from '../../sources/files/checkout';
import { inventoryFilter } from '../../view/exports';
import { inventoryPage, type InventoryQuery } from '../../view/inventory';
import type { ResourceNode } from '../../view/node';
import type { Paging } from '../../view/paging';
import { splitWhere } from '../../view/state';
import { nodeOf } from '../../view/tree';
import type { InventoryPage } from '../../view/types';
import type { Revision } from '../revision';
import { download, logExport } from './exports';
import { shared } from './long-work';
import { filters, oneOf, paging, parsed, scope } from './parameters';
import { answer, defineRoute } from './route';

/** Like a panel, it names a file from the root of its repository. An export is what the command prints. */
function pageOn(current: Revision, query: InventoryQuery & Paging & { target?: string }): InventoryPage {
  const checked = current.checkedFor(query.target);
  const page = inventoryPage(checked, query);
  const pathOf = memoize(pathInRepository);
  const items = page.items.map((line) => {
    const { resource, source } = nodeOf(checked.tree, line.id) as ResourceNode;
    // A snapshot's files were on another disk.
    const isOnDisk = current.freshnessOf(source.inventory.name).state !== 'fixed';
    const file = isOnDisk && resource.location && pathOf(resource.location.file);
    if (!file) return line;
    const value = `${file}:${resource.location?.line}`;
    return {
      ...line,
      cells: line.cells.map((cell, index) => (page.columns[index] === 'file' ? { value } : cell)),
      group: line.group && query.group === 'file' ? { ...line.group, value } : line.group,
    };
  });
  return { ...page, items };
}

export const inventory = defineRoute(
  z.strictObject({
    ...scope,
    ...filters,
    ...paging,
    columns: parsed((given) => [...new Set(given.split(',').map(parseColumn))]),
    sort: parsed(parseOrder),
    group: parsed(parseColumn),
    output: oneOf(['csv', 'json', 'table']).optional(),
  }),
  async (query, call) => {
    const { target, output, columns = COLUMN_KEYS, sort, group } = query;
    if (!output) return answer(call.now(), pageOn(call.now(), query));
    await call.settled();
    const response = await download(
      call,
      { name: 'inventory', format: output, question: query },
      function* (current) {
        const { inventories, optionsFor, checkedFor, operators } = current;
        const filter = inventoryFilter(() => checkedFor(target), query);
        const table = yield* shared(current, ['inventory', target], () =>
          buildingInventoryTable(inventories, optionsFor(target), operators),
        );
        yield* INVENTORY_FORMATS[output](filter(table), {
          columns,
          where: splitWhere(query.where).map(parseCondition),
          sort: sort ? [sort] : [],
          groupBy: group ? [group] : [],
        });
      },
    );
    logExport('inventory', query, call);
    return response;
  },
);
