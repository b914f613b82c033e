import type { TreeNode } from './node';
import type { NodeName, Page, Some } from './types';

export interface Paging {
  offset: number;
  limit: number;
}

export function some<Item>(items: Item[], limit: number): Some<Item> {
  return { items: items.slice(0, limit), total: items.length };
}

/** Only what is on the page is converted. */
export function pageOf<From, To>(
  all: From[],
  { offset, limit }: Paging,
  convert: (item: From) => To,
): Page<To> {
  return { items: all.slice(offset, offset + limit).map(convert), total: all.length, offset };
}

export function nameOf({ id, kind, name, namespace }: TreeNode): NodeName {
  return { id, kind, name, namespace };
}
