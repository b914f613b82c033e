import { useEffect, useRef, type ReactNode } from 'react';
import { useViewState } from '@/components/hooks/use-view-state';
import { Select, type SelectOption } from '@/components/ui/select';
import { count } from '@/lib/view/shared';
import { stripOf, type Strip } from '@/lib/view/strip';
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
  const label = `${version}${hasSchemas ? '' : ', known by notes alone'}: ${count(blockers, 'new blocker')}`;
  const badge = isOnTheWay ? 'bg-blocker text-page' : 'border border-blocker bg-page text-blocker';
  const dot = isOnTheWay ? 'bg-accent' : 'border border-muted bg-page';
  return (
    <label
      title={label}
      className="relative flex h-13 min-w-9 flex-1 shrink-0 cursor-pointer flex-col items-center justify-center gap-1 rounded-md px-0.5 -outline-offset-2 outline-accent hover:bg-raised has-checked:bg-accent/10 has-focus-visible:outline-2"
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
  const absent = summary.sources.every(({ type }) => type === 'manifests') ? 'not given' : 'unknown';
  const options = summary.releases
    .toReversed()
    .map(({ version, hasSchemas }): SelectOption => [
      version,
      hasSchemas ? version : `${version} (notes only)`,
    ]);

  const strip = useRef<HTMLDivElement>(null);
  useEffect(() => {
    strip.current?.querySelector(':checked')?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [target]);

  return (
    <section aria-label="Upgrade" className="flex min-w-0 flex-[1_1_44rem] items-center justify-end gap-3">
      {others.map(({ title, upgrades }) => (
        <div key={title} className="mr-2 border-r pr-5">
          <p className="caption whitespace-nowrap">{title}</p>
          <p className="flex h-8 items-center whitespace-nowrap">{upgrades.join(', ')}</p>
        </div>
      ))}
      <div title={summary.sources.flatMap(({ operators }) => operators[0]?.evidence ?? []).join('\n')}>
        <p className="caption whitespace-nowrap">{others.length > 0 && 'ASO '}Installed</p>
        <p className="flex h-8 items-center text-sm font-semibold whitespace-nowrap">
          {installed.map((release) => release ?? absent).join(', ')}
        </p>
      </div>
      <div
        ref={strip}
        role="radiogroup"
        aria-label="Releases, and where the blockers fall"
        className="flex min-w-0 flex-1 overflow-x-auto [scrollbar-width:thin]"
        style={{ maxWidth: `${stops.length * 4}rem` }}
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
      <div>
        <p className="caption">Target</p>
        <Select
          label="Target release"
          value={target}
          options={options}
          onChange={(chosen) => updateView({ target: chosen })}
          className="w-26 font-semibold"
        />
      </div>
    </section>
  );
}
