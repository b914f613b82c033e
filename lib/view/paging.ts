import type { NodeName, Page, Some } from './types';

export interface Paging {
  offset: number;
  limit: number;
}

export function some<Item>(items: Item[], limit: number): Some<Item> {
  return { items: items.slice(0, limit), total: items.length };
}

export function pageOf<Item>(all: Item[], { offset, limit }: Paging): Page<Item> {
  return { items: all.slice(offset, offset + limit), total: all.length, offset };
}

export function nameOf({ id, kind, name, namespace }: NodeName): NodeName {
  return { id, kind, name, namespace };
}
