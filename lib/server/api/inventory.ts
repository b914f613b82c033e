import * as z from 'zod';
import { buildingInventoryTable } from '../../engine/inventory/build';
import { parseColumn, parseCondition, parseOrder } from '../../engine/inventory/query';
import { COLUMN_KEYS } from '../../model/columns';
import { INVENTORY_FORMATS } from '../../output/inventory';
import { inventoryFilter } from '../../view/exports';
import { inventoryPage } from '../../view/inventory';
import { splitWhere } from '../../view/state';
import { download, logExport } from './exports';
import { shared } from './long-work';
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
