import type { Inventory } from '../../model/inventory';

export function describeNamespacesRead(namespaces: string[]): string {
  return `Only these namespaces were read: ${namespaces.join(', ')}.`;
}

/** What the report and the inventory both say of a source. */
export function scopeNotices({ type, namespaces }: Inventory): string[] {
  return [
    ...(type === 'demo' ? ['Demo data: invented resources, not a cluster.'] : []),
    ...(namespaces ? [describeNamespacesRead(namespaces)] : []),
  ];
}
