import { z } from 'zod';
import { buildInventoryTable } from '../../engine/inventory/build';
import { parseColumn, parseCondition, parseOrder } from '../../engine/inventory/query';
import { COLUMN_KEYS } from '../../model/columns';
import { INVENTORY_FORMATS } from '../../output/inventory';
import { filteredInventory } from '../../view/exports';
import { inventoryPage } from '../../view/inventory';
import { splitWhere } from '../../view/state';
import { download, logExport } from './exports';
import { filters, oneOf, paging, parsed, scope } from './parameters';
import { answer, defineRoute } from './route';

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
    if (!output) return answer(call.now(), inventoryPage(call.now().checkedFor(target), query));
    const { inventories, optionsFor, checkedFor, operators } = await call.settled();
    const table = buildInventoryTable(inventories, optionsFor(target), operators);
    const content = INVENTORY_FORMATS[output](filteredInventory(table, checkedFor(target), query), {
      columns,
      where: splitWhere(query.where).map(parseCondition),
      sort: sort ? [sort] : [],
      groupBy: group ? [group] : [],
    });
    logExport('inventory', query, call);
    return download(content, 'inventory', output);
  },
);
