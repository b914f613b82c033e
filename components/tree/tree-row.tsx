import { ChevronRight, Cloud } from 'lucide-react';
import type { ReactNode } from 'react';
import { SourceTag } from '@/components/ui/source-tag';
import type { Row } from '@/lib/view/types';
import { COLUMNS, NOT_ON_A_PHONE, ROW_HEIGHT, rowElementId, WIDE_ONLY } from './columns';
import { FindingsCell } from './findings-cell';
import { HealthCell } from './health-cell';
import { RowButton } from './row-button';
import { RowName } from './row-name';

const MAX_INDENT_LEVELS = 12;
const PLACED = 'absolute inset-x-0 top-0 border-b border-line/60';

interface Place {
  index: number;
  top: number;
}

interface Props extends Place {
  row: Row;
  isTable: boolean;
  showsSource: boolean;
  /** False where its owner's row says it. */
  showsNamespace: boolean;
  isSelected: boolean;
  isActive: boolean;
  onSelect: () => void;
  onToggle: () => void;
}

function placing({ index, top }: Place): object {
  const style = { height: ROW_HEIGHT, transform: `translateY(${top}px)` };
  return { id: rowElementId(index), 'aria-rowindex': index + 2, style };
}

export function PendingRow(place: Place): ReactNode {
  return (
    <div role="row" {...placing(place)} className={`${PLACED} flex items-center px-4`}>
      <div role="gridcell" aria-label="Loading" className="h-3 w-72 rounded bg-line/70" />
    </div>
  );
}

function BranchCell({
  row,
  showsSource,
  showsNamespace,
  onToggle,
}: Pick<Props, 'row' | 'showsSource' | 'showsNamespace' | 'onToggle'>): ReactNode {
  const { kind, name, standsFor, depth, isOpen } = row;
  return (
    <div
      role="gridcell"
      className="flex min-w-0 items-center gap-1.5 [--indent:8px] @2xl:[--indent:18px]"
      style={{ paddingLeft: `calc(${Math.min(depth, MAX_INDENT_LEVELS)} * var(--indent))` }}
    >
      {isOpen === null ? (
        <span className="w-5 shrink-0" />
      ) : (
        <RowButton
          aria-label={`${isOpen ? 'Collapse' : 'Expand'} ${name}`}
          onPress={onToggle}
          className="-mx-0.5 flex size-6 shrink-0 items-center justify-center rounded text-muted hover:bg-line"
        >
          <ChevronRight aria-hidden size={14} className={isOpen ? 'rotate-90' : ''} />
        </RowButton>
      )}
      {standsFor === 'external' && <Cloud aria-hidden size={14} className="shrink-0 text-accent" />}
      <span
        className={`truncate text-muted ${standsFor ? '@2xl:shrink-0' : `${NOT_ON_A_PHONE} max-w-max flex-1`}`}
      >
        {kind}
      </span>{' '}
      <RowName row={row} showsNamespace={showsNamespace} />
      {showsSource && depth === 0 && <SourceTag name={row.source} />}
    </div>
  );
}

export function TreeRow({
  row,
  isTable,
  showsSource,
  showsNamespace,
  isSelected,
  isActive,
  onSelect,
  onToggle,
  ...place
}: Props): ReactNode {
  const inTree = {
    'aria-level': row.depth + 1,
    'aria-posinset': row.rank,
    'aria-setsize': row.siblings,
    'aria-expanded': row.isOpen ?? undefined,
  };
  return (
    <div
      role="row"
      {...placing(place)}
      {...(!isTable && inTree)}
      aria-selected={isSelected}
      onClick={onSelect}
      className={`${COLUMNS[isTable ? 'table' : 'tree']} ${PLACED} cursor-pointer -outline-offset-2 outline-accent ${isSelected ? 'bg-accent/8' : 'hover:bg-raised'} ${isActive ? 'group-focus-visible/grid:outline-2' : ''}`}
    >
      {isTable ? (
        <>
          <div role="gridcell" className="flex min-w-0 items-center gap-1.5">
            <RowName row={row} showsNamespace />
            {showsSource && <SourceTag name={row.source} />}
          </div>
          <div role="gridcell" className={`${NOT_ON_A_PHONE} truncate text-muted`}>
            {row.kind}
          </div>
        </>
      ) : (
        <BranchCell row={row} showsSource={showsSource} showsNamespace={showsNamespace} onToggle={onToggle} />
      )}
      <div role="gridcell" className={`${WIDE_ONLY} text-muted`}>
        {row.namespace}
      </div>
      <div role="gridcell" className={`${WIDE_ONLY} font-mono text-xs text-muted`}>
        {row.version}
      </div>
      <HealthCell row={row} showsBelow={!isTable} />
      <FindingsCell row={row} showsBelow={!isTable} />
    </div>
  );
}
