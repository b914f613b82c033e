import type { Row } from './rows';

export type TreeAction = { moveTo: number } | 'toggle' | 'select';

/** What a key does on the active row of a tree grid. */
export function actionForKey(key: string, rows: Row[], active: number): TreeAction | undefined {
  const row = rows[active];
  if (!row) return undefined;
  const moveTo = (index: number): TreeAction => ({ moveTo: Math.max(0, Math.min(index, rows.length - 1)) });
  switch (key) {
    case 'ArrowDown':
      return moveTo(active + 1);
    case 'ArrowUp':
      return moveTo(active - 1);
    case 'Home':
      return moveTo(0);
    case 'End':
      return moveTo(rows.length - 1);
    case 'ArrowRight':
      return row.isOpen === false ? 'toggle' : moveTo(row.isOpen ? active + 1 : active);
    case 'ArrowLeft':
      return row.isOpen
        ? 'toggle'
        : moveTo(rows.findIndex(({ node }) => node === (row.node.parent ?? row.node)));
    case 'Enter':
    case ' ':
      return 'select';
    default:
      return undefined;
  }
}
