import type { ReactNode } from 'react';
import { useViewState } from '@/components/hooks/use-view-state';
import type { Page } from '@/lib/view/types';

interface Props {
  label: string;
  page: Omit<Page<unknown>, 'items'>;
  size: number;
  onTurn: (offset: number) => void;
}

export function Pager({ label, page: { offset, total }, size, onTurn }: Props): ReactNode {
  if (offset === 0 && total <= size) return null;
  const [first, last] = [offset + 1, offset + size].map((at) => Math.min(at, total).toLocaleString('en'));
  return (
    <nav aria-label={label} className="flex items-center justify-end gap-2">
      <span className="mr-1 text-muted tabular-nums">
        {first}–{last} of {total.toLocaleString('en')}
      </span>
      <button
        type="button"
        className="control"
        disabled={offset === 0}
        onClick={() => onTurn(Math.max(0, Math.min(offset, total) - size))}
      >
        Previous
      </button>
      <button
        type="button"
        className="control"
        disabled={offset + size >= total}
        onClick={() => onTurn(offset + size)}
      >
        Next
      </button>
    </nav>
  );
}

/** The list that a page is about, whose place is in the address. */
export function Paged({ children, ...props }: Omit<Props, 'onTurn'> & { children: ReactNode }): ReactNode {
  const [, updateView] = useViewState();
  return (
    <div key={props.page.offset} tabIndex={0} className="min-h-0 min-w-0 flex-1 overflow-y-auto">
      {children}
      <div className="p-4 empty:hidden">
        <Pager {...props} onTurn={(to) => updateView({ offset: to > 0 ? String(to) : '' })} />
      </div>
    </div>
  );
}
