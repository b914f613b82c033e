import type { ReactNode } from 'react';
import { useSummary } from '@/components/hooks/use-api';
import { useViewState } from '@/components/hooks/use-view-state';
import { Select, type SelectOption } from '@/components/ui/select';
import { ABSENT } from '@/lib/view/state';
import { stripOf } from '@/lib/view/strip';

/** Empty where not known. */
export type Releases = Record<'from' | 'target', string>;

/** The dashboard's own, until others are chosen. */
export function useReleases(): Releases {
  const [view] = useViewState();
  const { data: summary } = useSummary();
  const { installed = [], targets = [] } = summary ? stripOf(summary) : {};
  const from = view.from || (installed.length === 1 && installed[0]) || ABSENT;
  return { from: from === ABSENT ? '' : from, target: view.target || (targets[0] ?? '') };
}

export function ReleaseChoice(): ReactNode {
  const [, updateView] = useViewState();
  const { from, target } = useReleases();
  const options = (useSummary().data?.releases ?? [])
    .toReversed()
    .map(({ version }): SelectOption => [version, version]);
  return (
    <>
      <span className="text-muted">ASO from</span>
      <Select
        label="Installed release"
        value={from || ABSENT}
        options={[[ABSENT, 'any release'], ...options]}
        onChange={(chosen) => updateView({ from: chosen })}
        className="w-28"
      />
      <span className="text-muted">to</span>
      <Select
        label="Target release"
        value={target}
        options={options}
        onChange={(chosen) => updateView({ target: chosen })}
        className="w-28"
      />
    </>
  );
}
