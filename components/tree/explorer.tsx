import { useMemo, type ReactNode } from 'react';
import type { UpdateView } from '@/components/hooks/use-view-state';
import { ResourcePanel } from '@/components/panel/resource-panel';
import { Placeholder } from '@/components/ui/placeholder';
import type { Report } from '@/lib/report/types';
import { count } from '@/lib/shared/words';
import { visibleRows } from '@/lib/view/rows';
import { isFiltering, NO_FILTERS, type ViewState } from '@/lib/view/state';
import { buildTree } from '@/lib/view/tree';
import { Toolbar } from './toolbar';
import { TreeGrid } from './tree-grid';

interface Props {
  report: Report;
  view: ViewState;
  updateView: UpdateView;
}

export function Explorer({ report, view, updateView }: Props): ReactNode {
  const tree = useMemo(() => buildTree(report), [report]);
  const { rows, matchCount } = useMemo(() => visibleRows(tree, view), [tree, view]);
  const { resources, sources } = report;
  const selected = tree.nodes.get(view.selected);
  const showsFiles = sources.some(({ type }) => type === 'manifests');
  const select = (id: string): void => updateView({ selected: id });

  function toggle(id: string): void {
    const others = view.toggled.filter((other) => other !== id);
    updateView({ toggled: view.toggled.includes(id) ? others : [...others, id] }, 'replace');
  }

  if (resources.length === 0) return <Placeholder title="No ASO resource was read." />;
  return (
    <>
      <Toolbar resources={resources} view={view} updateView={updateView} />
      <div
        className="relative flex min-h-0 flex-1"
        onKeyDown={({ key }) => key === 'Escape' && selected && select('')}
      >
        {rows.length > 0 ? (
          <TreeGrid
            rows={rows}
            selected={view.selected}
            showsFiles={showsFiles}
            onSelect={select}
            onToggle={toggle}
          />
        ) : (
          <Placeholder title="No resource matches.">
            <button type="button" className="control" onClick={() => updateView(NO_FILTERS)}>
              Clear the filters
            </button>
          </Placeholder>
        )}
        {selected && (
          <ResourcePanel key={selected.id} node={selected} inManifests={showsFiles} onSelect={select} />
        )}
      </div>
      <footer className="flex shrink-0 gap-4 border-t px-4 py-1.5 text-xs text-muted">
        <span className="whitespace-nowrap tabular-nums">
          {isFiltering(view) && `${matchCount.toLocaleString('en')} of `}
          {count(resources.length, 'resource')}
        </span>
        <span className="ml-auto">{[...new Set(sources.flatMap(({ notices }) => notices))].join(' ')}</span>
      </footer>
    </>
  );
}
