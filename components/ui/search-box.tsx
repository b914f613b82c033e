import { Search } from 'lucide-react';
import { useEffect, useRef, type KeyboardEvent as ReactKeyboardEvent, type ReactNode } from 'react';
import { useViewState } from '@/components/hooks/use-view-state';
import { refilter, type ViewState } from '@/lib/view/state';
import { focusContent } from './skip-link';

function leaveForResults(event: ReactKeyboardEvent): void {
  if (!['Enter', 'ArrowDown'].includes(event.key) || event.nativeEvent.isComposing) return;
  event.preventDefault();
  focusContent();
}

interface Props {
  hint: string;
  /** What would keep a new search from finding everything. */
  clears?: Partial<ViewState>;
}

export function SearchBox({ hint, clears }: Props): ReactNode {
  const [{ q: value }, updateView] = useViewState();
  // Uncontrolled, because the URL follows a keystroke too late to hold the caret.
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    // While someone types, the URL may briefly go back to an earlier keystroke.
    if (input.current && input.current !== document.activeElement) input.current.value = value;
  }, [value]);
  useEffect(() => {
    function followHistory(): void {
      if (input.current) input.current.value = new URLSearchParams(window.location.search).get('q') ?? '';
    }
    function focusOnSlash(event: KeyboardEvent): void {
      const isTyping = event.target instanceof HTMLInputElement && event.target.type === 'search';
      if (event.key !== '/' || event.ctrlKey || event.metaKey || isTyping) return;
      event.preventDefault();
      input.current?.select();
      input.current?.focus();
    }
    const listening = new AbortController();
    window.addEventListener('popstate', followHistory, { signal: listening.signal });
    window.addEventListener('keydown', focusOnSlash, { signal: listening.signal });
    return () => listening.abort();
  }, []);

  return (
    <label className="relative min-w-44 flex-1">
      <Search aria-hidden size={14} className="pointer-events-none absolute top-2.25 left-2.5 text-muted" />
      <input
        ref={input}
        type="search"
        aria-label="Search"
        aria-keyshortcuts="/"
        placeholder={hint}
        defaultValue={value}
        onChange={(event) => updateView(refilter({ ...clears, q: event.target.value }), 'replace')}
        onKeyDown={leaveForResults}
        className="peer control w-full px-8 placeholder:text-muted"
      />
      <kbd
        aria-hidden
        className="pointer-events-none absolute top-1.5 right-2 hidden rounded border px-1.5 font-sans text-xs leading-4.5 text-muted peer-placeholder-shown:not-peer-focus:block"
      >
        /
      </kbd>
    </label>
  );
}
