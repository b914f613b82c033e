import * as z from 'zod';
import { pathInRepository } from '../../sources/files/checkout';
import { catalogueView, CHANGE_SELECTIONS } from '../../view/catalogue';
import { detailOf } from '../../view/detail';
import { facetsOf } from '../../view/facets';
import { FINDING_GROUPS, findingsPage, fixesPage } from '../../view/findings';
import { fleetRows } from '../../view/fleet';
import { filesOf } from '../../view/repository-paths';
import { overviewOf } from '../../view/overview';
import { rowsOf } from '../../view/rows';
import { SORT_COLUMNS, type SortColumn } from '../../view/state';
import { summarise } from '../../view/summary';
import { teamsPage } from '../../view/teams';
import { nodeOf } from '../../view/tree';
import type { Session } from '../../view/types';
import { filters, flag, MAX_PAGE_SIZE, oneOf, paging, release, scope, text, wholeNumber } from './parameters';
import { answer, defineRoute, Refusal, view } from './route';

export const summary = defineRoute(
  z.strictObject({ ...scope, refresh: flag }),
  async (query, { now, settled, store }) => {
    const current = query.refresh ? await settled(true) : now();
    // A waiver that only another source needs is not unused.
    const waivers = current.optionsFor().waivers?.length ? store.now().checkedFor(query.target).waivers : [];
    return answer(
      current,
      summarise(current.checkedFor(query.target), current.furthest(), current.freshnessOf, waivers),
    );
  },
);

export const facets = view(z.strictObject(scope), (query, current) =>
  facetsOf(current.checkedFor(query.target)),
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
  ({ sort, ...query }, current) =>
    rowsOf(current.checkedFor(query.target), {
      ...query,
      sort: sort.replace('-', '') as SortColumn,
      isDescending: sort.startsWith('-'),
    }),
);

export const findings = view(
  z.strictObject({
    ...scope,
    ...filters,
    ...paging,
    group: oneOf(FINDING_GROUPS).default('rule'),
  }),
  (query, current) => findingsPage(current.checkedFor(query.target), query),
);

export const overview = view(z.strictObject({ ...scope, ...filters }), (query, current) =>
  overviewOf(current.checkedFor(query.target), query),
);

export const teams = view(z.strictObject({ ...scope, ...paging, team: text }), (query, current) =>
  teamsPage(current.checkedFor(query.target), query),
);

export const fixes = view(z.strictObject({ ...scope, ...filters, ...paging }), (query, current) =>
  fixesPage(current.checkedFor(query.target), query),
);

export const catalogue = view(
  z.strictObject({ ...scope, ...paging, q: text, release, only: oneOf(CHANGE_SELECTIONS).optional() }),
  (query, current) => catalogueView(current.furthest(), query),
);

// Like `report`, it ignores unknown parameters. An id is not called unknown before the first scan has ended.
export const resources = defineRoute(
  z.object({ ...scope, limit: wholeNumber(1, MAX_PAGE_SIZE).optional() }),
  async (query, { now, settled, id }) => {
    const isKnown = now().checkedFor(query.target).tree.byId.has(id);
    const current = isKnown ? now() : await settled();
    const checked = current.checkedFor(query.target);
    const node = nodeOf(checked.tree, id);
    if (!node) throw new Refusal(404, 'id: no such resource');
    const detail = detailOf(node, checked, query.limit);
    // A snapshot's files were on another disk.
    const files = current.freshnessOf(node.source.inventory.name).state === 'fixed' ? [] : filesOf(detail);
    const repositoryPaths = Object.fromEntries(files.map((file) => [file, pathInRepository(file)]));
    return answer(current, { ...detail, repositoryPaths });
  },
);

export const fleet = view(z.strictObject(scope), (query, current) => ({
  sources: current.inventories.flatMap(({ name }) =>
    fleetRows((current.only(name) ?? current).checkedFor(query.target), current.freshnessOf),
  ),
}));

export const session = defineRoute(z.strictObject(scope), (_, { store, viewer, services: { auth } }) =>
  Response.json({
    auth,
    viewer: viewer && { name: viewer.name, hasGroupOverage: viewer.hasGroupOverage },
    sources: store.now().inventories.map(({ name }) => name),
    isRepository: store.now().inventories.every(({ type }) => type === 'manifests'),
  } satisfies Session),
);
