import { Fragment, type ReactNode } from 'react';
import { useViewState } from '@/components/hooks/use-view-state';
import { Group } from '@/components/ui/group';
import { PageLink } from '@/components/ui/page-link';
import { count, type Comparison, type KindChangelog, type VersionEntry } from '@/lib/view/shared';
import { FieldChanges, Remark } from './change-line';

const CHANGES_SHOWN = 12;

/** What may break comes first. The rest of a long list is a click away. */
function Against({ comparison: { from, to, isTwin, changes } }: { comparison: Comparison }): ReactNode {
  const [, updateView] = useViewState();
  const shown = changes
    .toSorted((left, right) => Number(right.isBreaking) - Number(left.isBreaking))
    .slice(0, CHANGES_SHOWN);
  return (
    <>
      <Remark>
        {isTwin ? `The same API as ${from.version}` : `Against ${from.version}`}:{' '}
        {changes.length > 0 ? count(changes.length, 'change') : 'no field differs'}.{' '}
        {shown.length < changes.length && (
          <button
            type="button"
            className="link"
            onClick={() => updateView({ tab: 'compare', from: from.version, to: to.version })}
          >
            See all
          </button>
        )}
      </Remark>
      <FieldChanges changes={shown} />
    </>
  );
}

function Version({ entry, kind }: { entry: VersionEntry; kind: string }): ReactNode {
  const { version, armApiVersion, isPreview, served, resources, comparison, stableComparison, revisions } =
    entry;
  const badges = (
    <>
      {isPreview && <span className="tag bg-muted/10 text-muted">Preview</span>}
      {served.until && <span className="tag bg-blocker/10 text-blocker">Removed in {served.until}</span>}
      {Boolean(resources) && (
        <PageLink href="/" view={{ kind, version }} className="tag bg-accent/10 text-accent hover:underline">
          {resources?.toLocaleString('en')} of yours
        </PageLink>
      )}
    </>
  );
  return (
    <Group
      title={version}
      badges={badges}
      facts={[`Served from ${served.from}`, armApiVersion && `Azure's ${armApiVersion}`]}
    >
      {stableComparison && <Against comparison={stableComparison} />}
      {comparison ? <Against comparison={comparison} /> : <Remark>The oldest version.</Remark>}
      {revisions.map(({ release, changes }) => (
        <Fragment key={release}>
          <Remark>Changed in place by {release}:</Remark>
          <FieldChanges changes={changes} />
        </Fragment>
      ))}
    </Group>
  );
}

export function VersionLog({
  log: { group, kind, versions, usage, schemasThrough },
}: {
  log: KindChangelog;
}): ReactNode {
  return (
    <div tabIndex={0} className="min-h-0 flex-1 overflow-y-auto">
      {versions.map((entry) => (
        <Version key={entry.version} entry={entry} kind={`${kind}.${group}`} />
      ))}
      <p className="p-4 text-muted">
        Known through {schemasThrough}; a later release may have more versions.{' '}
        {Boolean(usage?.unplaced) && `${usage?.unplaced} of yours are on a version that is not known. `}
        {Boolean(usage?.gaps.length) && 'Not everything was read, so the counts may be short.'}
      </p>
    </div>
  );
}
