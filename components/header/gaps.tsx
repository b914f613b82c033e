import { EyeOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { groupGaps, type GapGroup } from '@/lib/report/summary';
import type { Report } from '@/lib/report/types';

const SUBJECTS_SHOWN = 3;

function Gap({ gap: { reason, subjects, message }, prefix }: { gap: GapGroup; prefix: string }): ReactNode {
  const hidden = subjects.slice(SUBJECTS_SHOWN);
  return (
    <li className="flex gap-2">
      <span className="flex h-5 shrink-0 items-center gap-1.5 font-medium text-warning">
        <EyeOff aria-hidden size={13} />
        Gap: {reason}
      </span>
      <div className="min-w-0 wrap-anywhere">
        <span className="font-medium">
          {prefix}
          {subjects.slice(0, SUBJECTS_SHOWN).join(', ')}
        </span>{' '}
        <span className="text-muted">{message}</span>
        {hidden.length > 0 && (
          <details>
            <summary className="text-accent">and {hidden.length} more</summary>
            {hidden.join(', ')}
          </details>
        )}
      </div>
    </li>
  );
}

export function Gaps({ report: { gaps, sources } }: { report: Report }): ReactNode {
  if (gaps.length === 0) return null;
  const prefixOf = (source: string): string => (sources.length > 1 ? `${source}: ` : '');
  return (
    <section
      aria-label="Gaps"
      tabIndex={0}
      className="max-h-44 shrink-0 overflow-y-auto border-b bg-warning/5 px-4 py-2"
    >
      <ul className="space-y-1 leading-5">
        {groupGaps(gaps).map((gap, index) => (
          <Gap key={index} gap={gap} prefix={prefixOf(gap.source)} />
        ))}
      </ul>
    </section>
  );
}
