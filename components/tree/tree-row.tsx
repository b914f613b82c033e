import { ChevronRight, Cloud } from 'lucide-react';
import type { ReactNode } from 'react';
import { HealthStatus } from '@/components/ui/health';
import { healthLabel, standInLabel } from '@/lib/view/health';
import type { Row } from '@/lib/view/rows';
import { FindingsCell } from './findings-cell';

export const ROW_HEIGHT = 32;

/** The version and the namespace give way first when the panel takes room. */
export const COLUMNS =
  'grid items-center gap-x-4 px-4 grid-cols-[minmax(0,1fr)_8.5rem_16rem] @5xl:grid-cols-[minmax(0,1fr)_8rem_10rem_10rem_19rem]';
export const WIDE_ONLY = 'hidden truncate @5xl:block';

const INDENT = 18;
const MAX_INDENT_LEVELS = 12;

interface Props {
  row: Row;
  index: number;
  top: number;
  isSelected: boolean;
  isActive: boolean;
  /** Manifests have a file in place of health. */
  showsFiles: boolean;
  onSelect: () => void;
  onToggle: () => void;
}

export function rowElementId(index: number): string {
  return `tree-row-${index}`;
}

export function TreeRow({
  row,
  index,
  top,
  isSelected,
  isActive,
  showsFiles,
  onSelect,
  onToggle,
}: Props): ReactNode {
  const { node, depth, isOpen, isMatch } = row;
  const { resource, standsFor } = node;
  const health = resource && healthLabel(resource);
  const place = resource?.location && `${resource.location.file}:${resource.location.line}`;
  return (
    <div
      role="row"
      id={rowElementId(index)}
      aria-rowindex={index + 2}
      aria-level={depth + 1}
      aria-expanded={isOpen ?? undefined}
      aria-selected={isSelected}
      onClick={onSelect}
      style={{ height: ROW_HEIGHT, transform: `translateY(${top}px)` }}
      className={`${COLUMNS} absolute inset-x-0 top-0 cursor-pointer border-b border-line/60 -outline-offset-2 outline-accent ${isSelected ? 'bg-accent/10' : 'hover:bg-raised'} ${isActive ? 'group-focus-visible:outline-2' : ''}`}
    >
      <div
        role="gridcell"
        className="flex min-w-0 items-center gap-1.5"
        style={{ paddingLeft: Math.min(depth, MAX_INDENT_LEVELS) * INDENT }}
      >
        {isOpen === null ? (
          <span className="w-5 shrink-0" />
        ) : (
          <button
            type="button"
            tabIndex={-1}
            aria-label={`${isOpen ? 'Collapse' : 'Expand'} ${node.name}`}
            onClick={(event) => {
              event.stopPropagation();
              onToggle();
            }}
            className="flex size-5 shrink-0 items-center justify-center rounded text-muted hover:bg-line"
          >
            <ChevronRight aria-hidden size={14} className={isOpen ? 'rotate-90' : ''} />
          </button>
        )}
        {standsFor === 'external' && <Cloud aria-hidden size={14} className="shrink-0 text-accent" />}
        <span className={`truncate text-muted ${standsFor ? 'shrink-0' : 'shrink-[20]'}`}>
          {node.kind}
        </span>{' '}
        <span title={node.name} className={`truncate ${isMatch && resource ? 'font-medium' : 'text-muted'}`}>
          {standsFor === 'external' ? node.name.split('/').filter(Boolean).slice(-2).join('/') : node.name}
        </span>
      </div>
      <div role="gridcell" className={`${WIDE_ONLY} text-muted`}>
        {node.namespace}
      </div>
      <div role="gridcell" className={`${WIDE_ONLY} font-mono text-xs text-muted`}>
        {resource && (resource.version ?? 'unknown')}
      </div>
      <div role="gridcell" className="min-w-0 truncate">
        {health && <HealthStatus {...health} />}
        {place && (
          <span title={place} className="text-muted">
            {place.split('/').at(-1)}
          </span>
        )}
        {standsFor && <HealthStatus {...standInLabel(standsFor, showsFiles)} />}
      </div>
      <FindingsCell node={node} />
    </div>
  );
}
