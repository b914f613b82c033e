import { useLayoutEffect, useRef, type RefObject, type UIEvent } from 'react';
import { useViewState } from '@/components/hooks/use-view-state';

// The browser restores only the window's scroll position, and the plan scrolls inside the page.
const places = new Map<string, number>();

interface Place {
  scroller: RefObject<HTMLDivElement | null>;
  onScroll: (event: UIEvent) => void;
  jumpTo: (step: string) => void;
}

function show(step: string, scroller: HTMLElement | null): void {
  const element = document.getElementById(step);
  if (element) element.scrollIntoView();
  else scroller?.scrollTo(0, 0);
}

/** A jump to a step goes into the address, and Back returns to where the reader was, also from another page. */
export function usePlace(plan: string | undefined): Place {
  const [{ open }, updateView] = useViewState();
  const scroller = useRef<HTMLDivElement>(null);
  const keyOf = (step: string): string => `${plan} ${step}`;
  const key = keyOf(open);
  useLayoutEffect(() => {
    const top = places.get(key);
    if (top === undefined) show(open, scroller.current);
    else scroller.current?.scrollTo(0, top);
  }, [key, open]);
  return {
    scroller,
    onScroll: ({ currentTarget }) => places.set(key, currentTarget.scrollTop),
    jumpTo(step) {
      if (step === open) return show(step, scroller.current);
      places.delete(keyOf(step));
      updateView({ open: step });
    },
  };
}
