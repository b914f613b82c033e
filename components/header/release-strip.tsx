import type { CSSProperties, ReactNode } from 'react';
import { useViewState } from '@/components/hooks/use-view-state';
import { Select, type SelectOption } from '@/components/ui/select';
import { count } from '@/lib/view/shared';
import { describeInstalled, stripOf, type Strip } from '@/lib/view/strip';
import type { Summary } from '@/lib/view/types';

const compact = new Intl.NumberFormat('en', { notation: 'compact' });

interface RadioProps {
  release: Strip['stops'][number];
  isTarget: boolean;
  onChoose: () => void;
}

function ReleaseRadio({
  release: { version, blockers, hasSchemas, isOnTheWay },
  isTarget,
  onChoose,
}: RadioProps): ReactNode {
  const label = `${version}${hasSchemas ? '' : ', known by its release notes alone'}: ${blockers > 0 ? count(blockers, 'new blocker') : 'no new blocker'}`;
  const badge = isOnTheWay ? 'bg-blocker text-page' : 'border border-blocker bg-page text-blocker';
  const dot = isOnTheWay ? 'bg-accent' : 'border border-muted bg-page';
  return (
    <label
      title={label}
      className="relative flex h-13 min-w-8 shrink-0 sm:flex-1 cursor-pointer flex-col items-center justify-center gap-1 rounded-md px-0.5 -outline-offset-2 outline-accent hover:bg-raised has-checked:bg-accent/10 has-focus-visible:outline-2"
    >
      <input
        type="radio"
        name="target"
        aria-label={label}
        checked={isTarget}
        onChange={onChoose}
        className="absolute inset-0 z-10 cursor-pointer appearance-none outline-none"
      />
      <span aria-hidden className="relative flex h-4.5 w-full items-center justify-center">
        <span
          className={`absolute top-2 -left-0.5 h-0.5 w-[calc(50%+2px)] ${isOnTheWay ? 'bg-accent' : 'bg-line'}`}
        />
        <span
          className={`absolute top-2 -right-0.5 h-0.5 w-[calc(50%+2px)] ${isOnTheWay && !isTarget ? 'bg-accent' : 'bg-line'}`}
        />
        {blockers > 0 ? (
          <span
            className={`relative flex h-4.5 min-w-4.5 items-center justify-center rounded-full px-1 text-[11px] font-semibold tabular-nums ${badge}`}
          >
            {compact.format(blockers)}
          </span>
        ) : (
          <span className={`relative size-2 rounded-full ${dot} ${hasSchemas ? '' : 'border-dashed'}`} />
        )}
      </span>
      <span
        aria-hidden
        className={`text-xs tabular-nums ${isTarget ? 'font-semibold text-accent' : 'text-muted'} ${hasSchemas ? '' : 'italic'}`}
      >
        {version.replace(/^v(2\.0\.0-)?|(?<!beta)\.0$/g, '')}
      </span>
    </label>
  );
}

/** From the installed release to the newest, with the blockers that each one brings. */
export function ReleaseStrip({ summary }: { summary: Summary }): ReactNode {
  const [view, updateView] = useViewState();
  const { installed, targets, stops, others } = stripOf(summary);
  // The address is ahead of the summary while that loads.
  const target = summary.releases.some(({ version }) => version === view.target)
    ? view.target
    : targets.join(', ');
  const absent = summary.sources.every(({ type }) => type === 'manifests') ? 'not pinned' : 'unknown';
  const options = summary.releases
    .toReversed()
    .map(({ version, hasSchemas }): SelectOption => [
      version,
      hasSchemas ? version : `${version} (release notes only)`,
    ]);

  return (
    <section
      aria-label="Upgrade"
      className="flex min-w-0 flex-auto flex-wrap items-center gap-x-3 lg:flex-nowrap lg:justify-end"
    >
      {others.map(({ title, upgrades }) => (
        <div key={title} className="border-r pr-3">
          <p className="caption whitespace-nowrap">{title}</p>
          <p className="flex h-8 items-center whitespace-nowrap">{upgrades.join(', ')}</p>
        </div>
      ))}
      <div title={summary.sources.flatMap(({ operators }) => operators[0]?.evidence ?? []).join('\n')}>
        <p className="caption whitespace-nowrap">{others.length > 0 && 'ASO '}Installed</p>
        <p className="flex h-8 items-center text-sm font-semibold whitespace-nowrap">
          {describeInstalled(installed, absent)}
        </p>
      </div>
      <div
        role="radiogroup"
        aria-label="Releases, and where the blockers fall"
        className="flex min-w-0 flex-auto flex-wrap max-lg:order-last max-lg:basis-full lg:max-w-(--widest)"
        style={{ '--widest': `${stops.length * 4}rem` } as CSSProperties}
      >
        {stops.map((release) => (
          <ReleaseRadio
            key={release.version}
            release={release}
            isTarget={release.version === target}
            onChoose={() => updateView({ target: release.version })}
          />
        ))}
      </div>
      <div className="max-lg:ml-auto">
        <p className="caption">Target</p>
        <Select
          label="Target release"
          value={target}
          options={options}
          onChange={(chosen) => updateView({ target: chosen })}
          className="w-24 font-semibold"
        />
      </div>
    </section>
  );
}
