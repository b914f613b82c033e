import type { ReactNode } from 'react';
import { Unlisted } from '@/components/ui/unlisted';
import { count } from '@/lib/view/shared';
import type { Summary } from '@/lib/view/types';

/** What the verdict does not speak of. One stands in the footer, and more open from it. */
export function Notices({ notices }: Pick<Summary, 'notices'>): ReactNode {
  const lines = notices.items;
  if (lines.length < 2) return <span className="ml-auto">{lines}</span>;
  return (
    <details className="ml-auto min-w-0">
      <summary className="text-right text-accent">{`${count(notices.total, 'thing')} that the verdict does not cover`}</summary>
      <div tabIndex={0} className="max-h-40 overflow-y-auto pt-1 wrap-anywhere">
        <ul className="space-y-1">
          {lines.map((line) => (
            <li key={line}>{line}</li>
          ))}
        </ul>
        <Unlisted of={notices} />
      </div>
    </details>
  );
}
