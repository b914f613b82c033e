import { Radar } from 'lucide-react';
import type { ReactNode } from 'react';
import { Placeholder } from '@/components/ui/placeholder';
import { count } from '@/lib/view/shared';
import type { Summary } from '@/lib/view/types';

export function ScanProgress({ sources }: Pick<Summary, 'sources'>): ReactNode {
  return (
    <Placeholder Icon={Radar} title="Reading for the first time. There is no verdict until that ends.">
      {sources.map(({ name, freshness }) => {
        if (freshness.state !== 'scanning') return null;
        const { kindsRead, kinds, resources } = freshness.progress;
        return (
          <div key={name} className="w-80 max-w-full space-y-1.5">
            <div
              role="progressbar"
              aria-label={name}
              aria-valuenow={kinds ? kindsRead : undefined}
              aria-valuemax={kinds ?? undefined}
              className="h-1.5 overflow-hidden rounded-full bg-line"
            >
              <div
                className="h-full min-w-2 rounded-full bg-accent transition-[width]"
                style={{ width: `${(100 * kindsRead) / (kinds || 1)}%` }}
              />
            </div>
            <p className="text-muted tabular-nums">
              {name}:{' '}
              {kinds === null
                ? 'finding the kinds…'
                : `${kindsRead} of ${count(kinds, 'kind')}, ${count(resources, 'resource')}`}
            </p>
          </div>
        );
      })}
    </Placeholder>
  );
}
