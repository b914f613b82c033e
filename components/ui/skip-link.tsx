import type { ReactNode } from 'react';

/** To the rows, the list or the form that the page is about, past its filters. */
export function focusContent(): void {
  const content = document.getElementById('content');
  const main =
    content?.querySelector<HTMLElement>('[role=treegrid], [role=grid]') ??
    content?.querySelector<HTMLElement>('textarea, [tabindex="0"]') ??
    content;
  main?.focus();
}

export function SkipLink(): ReactNode {
  return (
    <button
      type="button"
      onClick={focusContent}
      className="control absolute top-2 left-2 z-30 not-focus:-translate-y-20"
    >
      Skip to the content
    </button>
  );
}
