import type { Inventory } from './inventory';

/** An inventory read just now; whatever is left out is empty. */
export function createInventory(content: Pick<Inventory, 'name' | 'type'> & Partial<Inventory>): Inventory {
  return {
    readAt: new Date().toISOString(),
    namespaces: null,
    installations: {},
    access: null,
    reader: null,
    filesRead: null,
    resources: [],
    managingObjects: [],
    unread: [],
    gaps: [],
    ...content,
  };
}

export function unreachableInventory(
  { name, type }: Pick<Inventory, 'name' | 'type'>,
  message: string,
): Inventory {
  return createInventory({ name, type, gaps: [{ reason: 'unreachable', subject: name, message }] });
}
