import { ArrowRight, Equal } from 'lucide-react';
import type { ReactNode } from 'react';
import { useApi } from '@/components/hooks/use-api';
import { useViewState } from '@/components/hooks/use-view-state';
import { Group } from '@/components/ui/group';
import { NodeLink } from '@/components/ui/node-link';
import { Pending, Placeholder } from '@/components/ui/placeholder';
import { Select, type SelectOption } from '@/components/ui/select';
import { count, groupBy, type FieldChange, type KindChangelog } from '@/lib/view/shared';
import type { ComparisonView } from '@/lib/view/types';
import { FieldChanges, Remark } from './change-line';

const TITLES = ['Changes to what this resource sets or lacks', 'May break a spec', 'Break nothing'];

function sectionOf({ isSet, isMissing, isBreaking }: FieldChange): number {
  if (isSet === true || isMissing === true) return 0;
  return isBreaking ? 1 : 2;
}

function Sections({ comparison: { changes, resource } }: { comparison: ComparisonView }): ReactNode {
  if (changes.length === 0) return <Placeholder Icon={Equal} title="No field differs." />;
  const sections = groupBy(changes, sectionOf);
  return (
    <div tabIndex={0} className="min-h-0 flex-1 overflow-y-auto">
      {TITLES.map((title, index) => {
        const own = sections.get(index) ?? [];
        return (
          (own.length > 0 || (index === 0 && resource)) && (
            <Group key={title} title={title} facts={[own.length > 0 && count(own.length, 'change')]}>
              {own.length > 0 ? (
                <FieldChanges changes={own} />
              ) : (
                <Remark>It sets no field that differs.</Remark>
              )}
            </Group>
          )
        );
      })}
    </div>
  );
}

export function VersionComparison({ log: { group, kind, versions } }: { log: KindChangelog }): ReactNode {
  const [view, updateView] = useViewState();
  // A kind with one version has nothing else to put beside it.
  const from = view.from || (versions.length === 1 ? versions[0]?.version : '');
  const query = { kind: `${kind}.${group}`, from, to: view.to, resource: view.resource };
  const { data, error } = useApi<ComparisonView>('comparison', query);
  const anew = { from: versions.at(-1)?.version, to: versions[0]?.version, resource: '' };
  if (!data)
    return (
      <Pending
        what="The comparison"
        error={error}
        action="Compare the oldest and the newest"
        onRetry={() => updateView(anew)}
      />
    );

  const options = versions.map(({ version }): SelectOption => [version, version]);
  const shown = { from: view.from || data.from.version, to: view.to || data.to.version };
  // A side that the server chose must stay when the other changes.
  const defaults = { ...(!view.from && { from: shown.from }), ...(!view.to && { to: shown.to }) };
  return (
    <>
      <div className="toolbar">
        <Select
          label="From version"
          value={shown.from}
          options={options}
          onChange={(value) => updateView({ ...defaults, from: value })}
        />
        <ArrowRight aria-hidden size={14} className="text-muted" />
        <Select
          label="To version"
          value={shown.to}
          options={options}
          onChange={(value) => updateView({ ...defaults, to: value })}
        />
        <span className="text-muted">
          as of {[...new Set([data.from.release, data.to.release])].join(' and ')}
        </span>
        {data.resource && (
          <span className="ml-auto">
            Highlighted for <NodeLink node={data.resource} showsNamespace />
          </span>
        )}
      </div>
      <Sections comparison={data} />
    </>
  );
}
