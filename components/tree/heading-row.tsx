import { ArrowDown, ArrowUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { useViewState } from '@/components/hooks/use-view-state';
import type { SortColumn } from '@/lib/view/state';
import { COLUMNS, NOT_ON_A_PHONE, ROW_HEIGHT, WIDE_ONLY } from './columns';

function SortableHeading({
  column,
  title,
  className,
}: {
  column: SortColumn;
  title: string;
  className?: string;
}): ReactNode {
  const [view, updateView] = useViewState();
  const sort = view.sort || 'findings';
  const direction = { [column]: 'ascending' as const, [`-${column}`]: 'descending' as const }[sort];
  const Arrow = direction === 'descending' ? ArrowDown : ArrowUp;
  return (
    <div role="columnheader" aria-sort={direction} className={className}>
      <button
        type="button"
        onClick={() => updateView({ sort: sort === column ? `-${column}` : column })}
        className={`flex h-7 items-center gap-1 uppercase hover:text-ink ${direction ? 'text-ink' : ''}`}
      >
        {title}
        <Arrow aria-hidden size={12} className={direction ? '' : 'invisible'} />
      </button>
    </div>
  );
}

export function HeadingRow({ isTable, showsFiles }: { isTable: boolean; showsFiles: boolean }): ReactNode {
  const columns: [SortColumn, string, className?: string][] = [
    ['name', isTable ? 'Name' : 'Resource'],
    ['kind', 'Kind', NOT_ON_A_PHONE],
    ['namespace', 'Namespace', WIDE_ONLY],
    ['version', 'API version', WIDE_ONLY],
    ['health', showsFiles ? 'File' : 'Health', NOT_ON_A_PHONE],
    ['findings', 'Upgrade findings'],
  ];
  return (
    <div
      role="row"
      aria-rowindex={1}
      style={{ height: ROW_HEIGHT }}
      className={`${COLUMNS[isTable ? 'table' : 'tree']} caption sticky top-0 z-10 border-b bg-raised`}
    >
      {columns.map(([column, title, className]) =>
        isTable ? (
          <SortableHeading key={column} column={column} title={title} className={className} />
        ) : (
          column !== 'kind' && (
            <div key={column} role="columnheader" className={className}>
              {title}
            </div>
          )
        ),
      )}
    </div>
  );
}
