import { usePathname, useSearchParams } from 'next/navigation';
import { useMemo } from 'react';
import { addressOf, pageOf } from '@/lib/view/address';
import { queryString, readViewState, type ViewState } from '@/lib/view/state';

/** `replace` is for changes too small to be worth a step of Back, such as a keystroke. */
type UpdateView = (change: Partial<ViewState>, history?: 'push' | 'replace') => void;

const SETTLING_MS = 1000;

// While Next catches up with a change, it may put an earlier address back, and the next change must not start from that.
let latest: { pathname: string; search: string; until: number } | undefined;

function forgetLatest(): void {
  latest = undefined;
}

function forgetLatestOnLink({ target }: MouseEvent): void {
  if (target instanceof Element && target.closest('a')) forgetLatest();
}

const updateView: UpdateView = (change, history = 'push') => {
  const { pathname } = window.location;
  const base = latest?.pathname === pathname && Date.now() < latest.until ? latest : window.location;
  const search = queryString({ ...readViewState(new URLSearchParams(base.search)), ...change });
  latest = { pathname, search, until: Date.now() + SETTLING_MS };
  window.addEventListener('popstate', forgetLatest);
  window.addEventListener('click', forgetLatestOnLink, true);
  window.history[history === 'push' ? 'pushState' : 'replaceState'](null, '', `${pathname}${search}`);
};

export function useViewState(): [ViewState, UpdateView] {
  const query = useSearchParams();
  return [useMemo(() => readViewState(query), [query]), updateView];
}

/** What every page and every request is about. */
export function useScope(): Pick<ViewState, 'target' | 'source'> {
  const [{ target, source }] = useViewState();
  return { target, source };
}

/** The page that is open, such as `/findings`, under whichever path the dashboard is served. */
export function usePage(): string {
  return pageOf(usePathname());
}

/** The address of another page, in the same scope. */
export function useHref(): (page: string, view?: Partial<ViewState>) => string {
  const scope = useScope();
  return (page, view) => addressOf(`${page}${queryString({ ...scope, ...view })}`);
}
