import { ChevronRight } from 'lucide-react';
import type { ReactNode, Ref } from 'react';

interface Props {
  id?: string;
  summary: ReactNode;
  isOpen: boolean;
  onToggle: () => void;
  children: ReactNode;
  ref?: Ref<HTMLButtonElement>;
}

/** Its content exists only while it is open, so that a closed one asks the server for nothing. */
export function Disclosure({ id, summary, isOpen, onToggle, children, ref }: Props): ReactNode {
  return (
    <li>
      <button
        id={id}
        ref={ref}
        type="button"
        aria-expanded={isOpen}
        onClick={onToggle}
        className="group flex w-full scroll-mt-10 items-start gap-2 px-4 py-1.5 text-left leading-5 hover:bg-raised"
      >
        <ChevronRight
          aria-hidden
          size={14}
          className="mt-0.75 shrink-0 text-muted group-aria-expanded:rotate-90"
        />
        {summary}
      </button>
      {isOpen && (
        <div className="max-w-5xl space-y-3 pt-1 pr-4 pb-3 pl-4 sm:pl-9.5 wrap-anywhere">{children}</div>
      )}
    </li>
  );
}
