export const FILTER_NAMES = ['q', 'severity', 'health', 'namespace', 'kind'] as const;

export type Filters = Record<(typeof FILTER_NAMES)[number], string>;

/** Everything that decides what the page shows. An empty string is "not set". */
export interface ViewState extends Filters {
  target: string;
  selected: string;
  /** Whether branches start closed. */
  collapsed: boolean;
  /** The branches that differ from that. */
  toggled: string[];
}

export const NO_FILTERS: Filters = { q: '', severity: '', health: '', namespace: '', kind: '' };

const TEXT_NAMES = ['target', ...FILTER_NAMES, 'selected'] as const;

export function readViewState(query: Pick<URLSearchParams, 'get' | 'getAll'>): ViewState {
  const state: ViewState = {
    ...NO_FILTERS,
    target: '',
    selected: '',
    collapsed: query.get('collapsed') === 'true',
    toggled: query.getAll('toggled'),
  };
  for (const name of TEXT_NAMES) state[name] = query.get(name) ?? '';
  return state;
}

export function writeViewState(state: ViewState): string {
  const query = new URLSearchParams(
    TEXT_NAMES.filter((name) => state[name] !== '').map((name) => [name, state[name]]),
  );
  if (state.collapsed) query.set('collapsed', 'true');
  for (const id of state.toggled) query.append('toggled', id);
  return query.toString();
}

export function isFiltering(filters: Filters): boolean {
  return FILTER_NAMES.some((name) => filters[name].trim() !== '');
}

/** A change of filters opens every branch, so that no match hides in a closed one. */
export function refilter(change: Partial<Filters>): Partial<ViewState> {
  return { ...change, collapsed: false, toggled: [] };
}
