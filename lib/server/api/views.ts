import { z } from 'zod';
import { catalogueView, CHANGE_SELECTIONS } from '../../view/catalogue';
import { detailOf } from '../../view/detail';
import { facetsOf } from '../../view/facets';
import { STANDINGS } from '../../view/filters';
import { FINDING_GROUPS, findingsPage, fixesPage } from '../../view/findings';
import { fleetRows } from '../../view/fleet';
import { rowsOf } from '../../view/rows';
import { SORT_COLUMNS, type SortColumn } from '../../view/state';
import { summarise } from '../../view/summary';
import { nodeOf } from '../../view/tree';
import type { Session } from '../../view/types';
import { filters, flag, MAX_PAGE_SIZE, oneOf, paging, release, scope, text, wholeNumber } from './parameters';
import { answer, defineRoute, Refusal, view } from './route';

export const summary = defineRoute(
  z.strictObject({ ...scope, refresh: flag }),
  async (query, { now, settled }) => {
    const moment = query.refresh ? await settled(true) : now();
    return answer(
      moment,
      summarise(moment.judgementFor(query.target), moment.furthest(), moment.freshnessOf),
    );
  },
);

export const facets = view(z.strictObject(scope), (query, moment) =>
  facetsOf(moment.judgementFor(query.target)),
);

export const rows = view(
  z.strictObject({
    ...scope,
    ...filters,
    ...paging,
    layout: oneOf(['tree', 'table']).default('tree'),
    sort: oneOf(SORT_COLUMNS.flatMap((column) => [column, `-${column}`])).default('findings'),
    collapsed: flag,
    toggled: z.array(z.string()).default([]),
    locate: text,
  }),
  ({ sort, ...query }, moment) =>
    rowsOf(moment.judgementFor(query.target), {
      ...query,
      sort: sort.replace('-', '') as SortColumn,
      isDescending: sort.startsWith('-'),
    }),
);

export const findings = view(
  z.strictObject({
    ...scope,
    ...paging,
    group: oneOf(FINDING_GROUPS).default('rule'),
    severity: oneOf(STANDINGS).optional(),
  }),
  (query, moment) => findingsPage(moment.judgementFor(query.target), query),
);

export const fixes = view(z.strictObject({ ...scope, ...filters, ...paging }), (query, moment) =>
  fixesPage(moment.judgementFor(query.target), query),
);

export const catalogue = view(
  z.strictObject({ ...scope, ...paging, q: text, release, only: oneOf(CHANGE_SELECTIONS).optional() }),
  (query, moment) => catalogueView(moment.furthest(), query),
);

// Like `report`, it ignores unknown parameters. An id is not called unknown before the first scan has ended.
export const resources = defineRoute(
  z.object({ ...scope, limit: wholeNumber(1, MAX_PAGE_SIZE).optional() }),
  async (query, { now, settled, id }) => {
    const isKnown = now().judgementFor(query.target).tree.byId.has(id);
    const moment = isKnown ? now() : await settled();
    const judgement = moment.judgementFor(query.target);
    const node = nodeOf(judgement.tree, id);
    if (!node) throw new Refusal(404, 'id: no such resource');
    return answer(moment, detailOf(node, judgement, query.limit));
  },
);

export const fleet = view(z.strictObject(scope), (query, moment) => ({
  sources: moment.inventories.flatMap(({ name }) =>
    fleetRows((moment.only(name) ?? moment).judgementFor(query.target), moment.freshnessOf),
  ),
}));

export const session = defineRoute(z.strictObject(scope), (_, { estate, viewer, services: { auth } }) =>
  Response.json({
    auth,
    viewer: viewer && { name: viewer.name, hasGroupOverage: viewer.hasGroupOverage },
    sources: estate.now().inventories.map(({ name }) => name),
  } satisfies Session),
);
