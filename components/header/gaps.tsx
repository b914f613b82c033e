import { EyeOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { Unlisted } from '@/components/ui/unlisted';
import { reasonTitle } from '@/lib/view/titles';
import type { Summary } from '@/lib/view/types';

const SUBJECTS_SHOWN = 3;

function Gap({
  gap: { reason, subjects, message },
  prefix,
}: {
  gap: Summary['gaps']['items'][number];
  prefix: string;
}): ReactNode {
  const hidden = subjects.items.slice(SUBJECTS_SHOWN);
  return (
    <li className="gap-2 sm:flex">
      <span className="flex h-5 shrink-0 items-center gap-1.5 font-medium text-warning">
        <EyeOff aria-hidden size={13} />
        Not checked: {reasonTitle(reason)}
      </span>
      <div className="min-w-0 wrap-anywhere">
        <span className="font-medium">
          {prefix}
          {subjects.items.slice(0, SUBJECTS_SHOWN).join(', ')}
        </span>{' '}
        <span className="text-muted">{message}</span>
        {subjects.total > SUBJECTS_SHOWN && (
          <details>
            <summary className="text-accent">and {subjects.total - SUBJECTS_SHOWN} more</summary>
            {hidden.join(', ')}
            <Unlisted of={subjects} />
          </details>
        )}
      </div>
    </li>
  );
}

export function Gaps({ summary }: { summary: Summary }): ReactNode {
  const { sources } = summary;
  // Those come last, and have a list of their own.
  const items = summary.gaps.items.filter(({ reason }) => reason !== 'unread-source');
  const gaps = { items, total: items.length < summary.gaps.items.length ? items.length : summary.gaps.total };
  if (gaps.total === 0) return null;
  const prefixOf = ({ source, subjects }: Summary['gaps']['items'][number]): string =>
    sources.length > 1 && subjects.items[0] !== source ? `${source}: ` : '';
  return (
    <section
      aria-label="Not checked"
      tabIndex={0}
      className="max-h-64 shrink-0 overflow-y-auto border-b bg-warning/5 px-4 py-2 sm:max-h-28"
    >
      <ul className="space-y-1 leading-5">
        {gaps.items.map((gap, index) => (
          <Gap key={index} gap={gap} prefix={prefixOf(gap)} />
        ))}
      </ul>
      <Unlisted of={gaps} />
    </section>
  );
}
