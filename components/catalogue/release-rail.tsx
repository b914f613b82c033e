import type { ReactNode } from 'react';
import { useViewState } from '@/components/hooks/use-view-state';
import { count } from '@/lib/view/shared';
import type { CatalogueView } from '@/lib/view/types';

export function ReleaseRail({ releases }: Pick<CatalogueView, 'releases'>): ReactNode {
  const [{ release }, updateView] = useViewState();
  const every = { version: '', changes: releases.reduce((sum, { changes }) => sum + changes, 0), affects: 0 };
  return (
    <nav aria-label="Releases" className="w-44 shrink-0 overflow-y-auto border-r p-2 lg:w-52">
      {[every, ...releases].map(({ version, changes, affects }) => (
        <button
          key={version}
          type="button"
          aria-current={version === release || undefined}
          onClick={() => updateView({ release: version, offset: '' })}
          className="relative flex h-7 w-full items-center gap-1.5 rounded-md px-2 tabular-nums hover:bg-raised aria-[current]:bg-accent/10 aria-[current]:font-medium aria-[current]:text-accent"
        >
          {version || 'All releases'}
          {affects > 0 && (
            <span title={`Affects ${affects} of yours`} className="size-1.5 rounded-full bg-warning">
              <span className="sr-only">, affects {affects} of yours,</span>
            </span>
          )}
          <span title={count(changes, 'change')} className="ml-auto text-xs text-muted">
            {changes || ''}
          </span>
        </button>
      ))}
    </nav>
  );
}
