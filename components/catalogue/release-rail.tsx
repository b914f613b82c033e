import type { ReactNode } from 'react';
import { useViewState } from '@/components/hooks/use-view-state';
import { RailChoice } from '@/components/ui/rail';
import { Select, type SelectOption } from '@/components/ui/select';
import { focusContent } from '@/components/ui/skip-link';
import { count } from '@/lib/view/shared';
import type { CatalogueView } from '@/lib/view/types';

const EVERY_RELEASE = 'All releases';

export function ReleaseRail({ releases }: Pick<CatalogueView, 'releases'>): ReactNode {
  const [{ release }, updateView] = useViewState();
  const every = { version: '', changes: releases.reduce((sum, { changes }) => sum + changes, 0), affects: 0 };
  return (
    <div
      role="radiogroup"
      aria-label="Release"
      className="w-44 shrink-0 overflow-y-auto border-r p-2 max-sm:hidden lg:w-52"
    >
      {[every, ...releases].map(({ version, changes, affects }) => (
        <RailChoice
          name="release"
          key={version}
          title={[changes > 0 && count(changes, 'change'), affects > 0 && `affects ${affects} of yours`]
            .filter(Boolean)
            .join(', ')}
          isChosen={version === release}
          onChoose={() => updateView({ release: version, offset: '' })}
          onEnter={focusContent}
        >
          {version || EVERY_RELEASE}
          {affects > 0 && (
            <span className="size-1.5 rounded-full bg-warning">
              <span className="sr-only">, affects {affects} of yours,</span>
            </span>
          )}
          <span className="ml-auto text-xs text-muted">{changes || ''}</span>
        </RailChoice>
      ))}
    </div>
  );
}

/** On a phone, in place of the rail. */
export function ReleaseSelect({ releases }: Pick<CatalogueView, 'releases'>): ReactNode {
  const [{ release }, updateView] = useViewState();
  return (
    <Select
      label="Release"
      value={release}
      options={[['', EVERY_RELEASE], ...releases.map(({ version }): SelectOption => [version, version])]}
      onChange={(version) => updateView({ release: version, offset: '' })}
      className="sm:hidden"
    />
  );
}
