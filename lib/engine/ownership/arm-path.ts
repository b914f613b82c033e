import type { Catalogue } from '../../catalogue/catalogue';
import type { Kind } from '../../catalogue/kind';
import type { Resource } from '../../model/resource';

export const RESOURCE_GROUP = 'Microsoft.Resources/resourceGroups';
const UNKNOWN_OWNER = '{owner}';
/** Azure takes no longer address. Without an end, a chain of owners would fill memory with its paths. */
const MAX_SCOPE_LENGTH = 2048;

/** ARM IDs are compared without regard to case. */
export function armKey(armId: string): string {
  return armId.toLowerCase().replace(/\/$/, '');
}

/** The path of a resource whose owner's path is `scope`. Null for a kind that is not an ARM resource. */
export function armPathUnder(scope: string | null, kind: Kind | undefined, name: string): string | null {
  if (!kind?.armType) return null;
  if (kind.armType === RESOURCE_GROUP) return `/subscriptions/{subscription}/resourceGroups/${name}`;

  const known = scope !== null && scope.length <= MAX_SCOPE_LENGTH ? scope : UNKNOWN_OWNER;
  const base = kind.owner === null ? '' : known.replace(/\/$/, '');
  const types = kind.armType.split('/');
  const isNested = types.length > 2;
  return `${base}/${isNested ? types.at(-1) : `providers/${kind.armType}`}/${name}`;
}

/** Gives a resource's ARM ID, or else the path that its owners imply, with `{…}` for the unknown parts. */
export function armPathsOf(
  resources: Resource[],
  namedOwners: Map<Resource, Resource>,
  catalogue: Catalogue,
): (resource: Resource) => string | null {
  const paths = new Map<Resource, string | null>();
  const pathOf = (resource: Resource): string | null => resource.armId ?? paths.get(resource) ?? null;
  for (const resource of resources.filter(({ armId }) => armId === null)) {
    const chain = new Set<Resource>();
    let link: Resource | undefined = resource;
    for (; link?.armId === null && !paths.has(link) && !chain.has(link); link = namedOwners.get(link))
      chain.add(link);

    let above = link ? pathOf(link) : null;
    for (const member of [...chain].reverse()) {
      const scope = member.owner && 'armId' in member.owner ? member.owner.armId : above;
      above = armPathUnder(scope, catalogue.kind(member), member.azureName ?? '{name}');
      paths.set(member, above);
    }
  }
  return pathOf;
}
