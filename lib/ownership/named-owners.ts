import type { GroupKind } from '../catalogue/format';
import type { Resource } from '../inventory/types';
import { groupBy } from '../shared/collections';

type OwnerName = GroupKind & { name: string };

/** A manifest without a namespace lands in `default`, unless its tool says otherwise. */
function keyOf({ group, kind, name }: OwnerName, namespace: string | null): string {
  return JSON.stringify([group, kind, namespace ?? 'default', name]);
}

/** The file itself, then each folder above it. */
function placesOf({ location }: Resource): string[] {
  const segments = location?.file.split('/') ?? [];
  return [...segments.map((_, index) => segments.slice(0, segments.length - index).join('/')), ''];
}

/** Finds an owner by name in its child's namespace. Where overlays repeat a name, the nearest file wins. */
export function indexByName(
  resources: Resource[],
): (child: Resource, owner: OwnerName) => Resource | undefined {
  const entries = resources.flatMap((resource) =>
    placesOf(resource).map((place) => ({ resource, key: `${keyOf(resource, resource.namespace)}${place}` })),
  );
  const index = groupBy(entries, ({ key }) => key);
  return (child, owner) =>
    placesOf(child)
      .map((place) => index.get(`${keyOf(owner, child.namespace)}${place}`)?.[0].resource)
      .find(Boolean);
}
