import type { GroupKind } from '../../model/group-kind';
import { namespaceOf } from '../../model/names';
import { indexNearest } from '../../model/nearest-file';
import type { Resource } from '../../model/resource';

type OwnerName = GroupKind & { name: string };

function keyOf({ group, kind, name }: OwnerName, namespace: string): string {
  return `${group}\n${kind}\n${namespace}\n${name}`;
}

/** Finds an owner by name in its child's namespace. */
export function indexByName(
  resources: Resource[],
): (child: Resource, owner: OwnerName) => Resource | undefined {
  const find = indexNearest(resources, (resource) => keyOf(resource, namespaceOf(resource)));
  return (child, owner) => find(keyOf(owner, namespaceOf(child)), child);
}
