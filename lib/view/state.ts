const FILTER_NAMES = [
  'q',
  'severity',
  'health',
  'namespace',
  'kind',
  'rule',
  'producer',
  'release',
  'path',
  'version',
  'team',
  'where',
] as const;

/** An empty string is "not set". */
export type Filters = Record<(typeof FILTER_NAMES)[number], string>;

/** As a filter's value, it asks for what has no namespace, producer, release or path. */
export const ABSENT = '-';

/** `where` holds conditions on the inventory's columns, each as `aso-ready inventory --where` takes it. */
export function splitWhere(where = ''): string[] {
  return where.split(';').filter((condition) => condition.trim());
}

export function joinWhere(conditions: string[]): string {
  return [...new Set(conditions)].join(';');
}

export const SORT_COLUMNS = ['name', 'kind', 'namespace', 'version', 'health', 'findings'] as const;

export type SortColumn = (typeof SORT_COLUMNS)[number];

const TEXT_NAMES = [
  'target',
  'source',
  'layout',
  ...FILTER_NAMES,
  'sort',
  'group',
  'columns',
  'only',
  'tab',
  'from',
  'to',
  'resource',
  'open',
  'offset',
  'selected',
] as const;

/** Everything that decides what a page shows. Each page reads its own part. */
export interface ViewState extends Record<(typeof TEXT_NAMES)[number], string> {
  /** Whether branches start closed. */
  collapsed: boolean;
  /** The branches that differ from that. */
  toggled: string[];
}

export const NO_FILTERS = Object.fromEntries(FILTER_NAMES.map((name) => [name, ''])) as Filters;

export function readViewState(query: Pick<URLSearchParams, 'get' | 'getAll'>): ViewState {
  const texts = Object.fromEntries(TEXT_NAMES.map((name) => [name, query.get(name) ?? '']));
  return {
    ...(texts as Record<(typeof TEXT_NAMES)[number], string>),
    collapsed: query.get('collapsed') === 'true',
    toggled: query.getAll('toggled'),
  };
}

export type Parameters = Record<string, string | number | boolean | string[] | undefined>;

/** With its question mark, and without what is not set. */
export function queryString(parameters: Parameters): string {
  const pairs = Object.entries(parameters).flatMap(([name, values]) =>
    [values].flat().flatMap((value) => (value ? [[name, String(value)]] : [])),
  );
  return pairs.length > 0 ? `?${new URLSearchParams(pairs).toString()}` : '';
}

export function filtersOf(view: Filters): Filters {
  return Object.fromEntries(FILTER_NAMES.map((name) => [name, view[name]])) as Filters;
}

/** `namespace payments, severity blocker`. */
export function describeFilters(filters: Partial<Filters>): string {
  const words: Partial<Filters> = { q: 'search', producer: 'managed by', version: 'API version' };
  return FILTER_NAMES.filter((name) => filters[name]?.trim())
    .map((name) => `${words[name] ?? name} ${filters[name] === ABSENT ? 'none' : filters[name]}`)
    .join(', ');
}

export function isFiltering(filters: Partial<Filters>): boolean {
  return FILTER_NAMES.some((name) => filters[name]?.trim());
}

/** A change of filters opens every branch and turns to the first page, so that no match hides. */
export function refilter(change: Partial<ViewState>): Partial<ViewState> {
  return { ...change, collapsed: false, toggled: [], offset: '' };
}

/** More would outgrow what a server accepts as an address, so the oldest are forgotten. */
const MAX_TOGGLED = 200;

export function toggleBranch({ toggled }: ViewState, id: string): Pick<ViewState, 'toggled'> {
  const others = toggled.filter((other) => other !== id);
  return { toggled: toggled.includes(id) ? others : [...others, id].slice(-MAX_TOGGLED) };
}
