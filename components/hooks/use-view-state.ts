import { useSearchParams } from 'next/navigation';
import { useMemo } from 'react';
import { readViewState, writeViewState, type ViewState } from '@/lib/view/state';

/** `replace` is for changes too small to be worth a step of Back, such as a keystroke. */
export type UpdateView = (change: Partial<ViewState>, history?: 'push' | 'replace') => void;

const updateView: UpdateView = (change, history = 'push') => {
  const query = writeViewState({ ...readViewState(new URLSearchParams(window.location.search)), ...change });
  window.history[history === 'push' ? 'pushState' : 'replaceState'](null, '', query ? `?${query}` : '/');
};

export function useViewState(): [ViewState, UpdateView] {
  const query = useSearchParams();
  return [useMemo(() => readViewState(query), [query]), updateView];
}
