import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useEffectEvent, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { actionForKey } from '@/lib/view/keyboard';
import type { Row } from '@/lib/view/rows';
import { COLUMNS, ROW_HEIGHT, rowElementId, TreeRow, WIDE_ONLY } from './tree-row';

const OVERSCAN_ROWS = 12;

interface Props {
  rows: Row[];
  selected: string;
  showsFiles: boolean;
  onSelect: (id: string) => void;
  onToggle: (id: string) => void;
}

export function TreeGrid({ rows, selected, showsFiles, onSelect, onToggle }: Props): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const [activeId, setActiveId] = useState(selected);
  const indexOf = (id: string): number => rows.findIndex(({ node }) => node.id === id);
  const active = Math.max(0, indexOf(activeId));

  // eslint-disable-next-line react-hooks/incompatible-library -- the React Compiler is not in use
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: OVERSCAN_ROWS,
    // The heading is the first ROW_HEIGHT of the scroller, and sticks to its top.
    paddingStart: ROW_HEIGHT,
    scrollPaddingStart: ROW_HEIGHT,
  });

  const reveal = useEffectEvent((id: string) => {
    if (indexOf(id) >= 0) virtualizer.scrollToIndex(indexOf(id));
  });
  useEffect(() => reveal(selected), [selected]);

  function onKeyDown(event: KeyboardEvent): void {
    const action = event.altKey || event.metaKey ? undefined : actionForKey(event.key, rows, active);
    const id = rows[active]?.node.id;
    if (!action || id === undefined) return;
    event.preventDefault();
    if (action === 'toggle') onToggle(id);
    else if (action === 'select') onSelect(id);
    else {
      setActiveId(rows[action.moveTo]?.node.id ?? id);
      virtualizer.scrollToIndex(action.moveTo);
    }
  }

  return (
    <div
      ref={scroller}
      role="treegrid"
      aria-label="Resources under their owners"
      aria-rowcount={rows.length + 1}
      aria-activedescendant={rowElementId(active)}
      tabIndex={0}
      onKeyDown={onKeyDown}
      className="group @container flex-1 overflow-auto outline-none"
    >
      <div role="rowgroup" className="relative min-w-160" style={{ height: virtualizer.getTotalSize() }}>
        <div
          role="row"
          aria-rowindex={1}
          style={{ height: ROW_HEIGHT }}
          className={`${COLUMNS} caption sticky top-0 z-10 border-b bg-raised`}
        >
          <div role="columnheader">Resource</div>
          <div role="columnheader" className={WIDE_ONLY}>
            Namespace
          </div>
          <div role="columnheader" className={WIDE_ONLY}>
            Written at
          </div>
          <div role="columnheader">{showsFiles ? 'File' : 'Health'}</div>
          <div role="columnheader">Upgrade</div>
        </div>
        {virtualizer.getVirtualItems().map(({ index, start }) => {
          const row = rows[index];
          if (!row) return null;
          const { id } = row.node;
          return (
            <TreeRow
              key={id}
              row={row}
              index={index}
              top={start}
              isSelected={id === selected}
              isActive={index === active}
              showsFiles={showsFiles}
              onSelect={() => {
                setActiveId(id);
                onSelect(id);
              }}
              onToggle={() => onToggle(id)}
            />
          );
        })}
      </div>
    </div>
  );
}
