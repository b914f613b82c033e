import { isDeepStrictEqual } from 'node:util';
import { differenceOf } from '../../model/difference';
import { crdName, kindKey } from '../../model/group-kind';
import type { Inventory } from '../../model/inventory';
import { operatorOf } from '../../model/operators';
import type { Resource } from '../../model/resource';
import { compareText, groupBy, memoize } from '../../model/util/collections';
import type { AllOperators } from '../../operators/operator';

/** One namespace's resources, by the key of the kind that one must list to see them. */
export type Lists = Map<string, Resource[]>;

/** A kind as RBAC names it, with its key. */
export interface ListedKind {
  key: string;
  group: string;
  resource: string;
}

/** All that decides what the cluster is asked. It is another object whenever a list comes or goes. */
interface Layout {
  /** In the order in which a cluster is read, like the namespaces. */
  kinds: ListedKind[];
  namespaces: (string | null)[];
  /** The kind that most namespaces have comes first. */
  commonest: ListedKind[];
  /** Where objects inside others stand, if not in the namespace of their list. */
  abroad: { key: string; home: string | null; namespace: string | null }[];
  /** The plurals of the installed CRDs, by group; null where they are not known. */
  installed: Map<string, string[]> | null;
}

/** An inventory's resources, divided as RBAC divides them. It shares what has not changed with the one before. */
export interface Listing {
  layout: Layout;
  lists: Map<string | null, Lists>;
}

const sharedKey = memoize((key: string) => key);

/** A wrong guess at a plural names nothing that a Role grants, so it hides and never shows. */
function listedKindOf(resource: Resource, { installations }: Inventory, operators: AllOperators): ListedKind {
  const { group, kind } = resource;
  const { name, catalogue } = operatorOf(resource, operators);
  const known =
    installations[name]?.crds?.find((crd) => crd.kind === kind && crd.group === group) ??
    catalogue.kind(resource);
  return { key: kindKey(resource), group, resource: known?.plural ?? `${kind.toLowerCase()}s` };
}

function installedIn({ installations }: Inventory): Layout['installed'] {
  const own = Object.values(installations).map(({ crds }) => crds);
  const groups = groupBy(
    own.flatMap((crds) => crds ?? []),
    ({ group }) => group,
  );
  if (groups.size === 0 || own.includes(null)) return null;
  return new Map([...groups].map(([group, crds]) => [group, crds.map(({ plural }) => plural)]));
}

function abroadOf(home: string | null, lists: Lists): Layout['abroad'] {
  const abroad: Layout['abroad'] = [];
  for (const [key, resources] of lists)
    for (const { namespace } of resources) if (namespace !== home) abroad.push({ key, home, namespace });
  return abroad;
}

function layoutOf(lists: Listing['lists'], inventory: Inventory, operators: AllOperators): Layout {
  const found = new Map<string, { kind: ListedKind; namespaces: number }>();
  for (const own of lists.values())
    for (const [key, resources] of own) {
      const known = found.get(key);
      const listed = known ? undefined : resources.find(({ host }) => host === undefined);
      if (known) known.namespaces += 1;
      else if (listed) found.set(key, { kind: listedKindOf(listed, inventory, operators), namespaces: 1 });
    }
  const nameOf = ({ group, resource }: ListedKind): string => crdName({ group, plural: resource });
  const kinds = [...found.values()].sort((left, right) => compareText(nameOf(left.kind), nameOf(right.kind)));
  return {
    kinds: kinds.map(({ kind }) => kind),
    namespaces: [...lists.keys()].sort((left, right) => compareText(`${left}/`, `${right}/`)),
    commonest: kinds.sort((left, right) => right.namespaces - left.namespaces).map(({ kind }) => kind),
    abroad: [...lists].flatMap(([home, own]) => abroadOf(home, own)),
    installed: installedIn(inventory),
  };
}

function hostsIn(resources: Resource[]): Map<string, Resource> {
  const ids = new Set(resources.filter(({ host }) => host !== undefined).map(({ host }) => host));
  return new Map(
    ids.size > 0 ? resources.filter(({ id }) => ids.has(id)).map((host) => [host.id, host]) : [],
  );
}

/** An object inside another is seen by whoever may list that one. */
function listedAs(resource: Resource, hosts: Map<string, Resource>): Resource | undefined {
  return resource.host === undefined ? resource : hosts.get(resource.host);
}

function listsOf(resources: Resource[], hosts: Map<string, Resource>, before: Lists | undefined): Lists {
  const byKind = groupBy(resources, (resource) => kindKey(listedAs(resource, hosts) ?? resource));
  return new Map(
    Array.from(byKind, ([key, list]) => {
      const old = before?.get(key);
      // A copy has no room to spare, and there are tens of thousands of these.
      return [sharedKey(key), old && isDeepStrictEqual(old, list) ? old : list.slice()];
    }),
  );
}

function isLaidOutAlike(
  namespace: string | null,
  left: Lists = new Map(),
  right: Lists = new Map(),
): boolean {
  return (
    left.size === right.size &&
    [...left.keys()].every((key) => right.has(key)) &&
    isDeepStrictEqual(abroadOf(namespace, left), abroadOf(namespace, right))
  );
}

/** Follows one source, and divides again only the namespaces in which something has changed. */
export function createListingKeeper(operators: AllOperators): (inventory: Inventory) => Listing {
  let last = { resources: [] as Resource[], hosts: hostsIn([]), lists: new Map() as Listing['lists'] };
  let layout: Layout | undefined;
  return (inventory) => {
    const { resources } = inventory;
    const { gone, come } = differenceOf(last.resources, resources);
    const hosts = hostsIn(resources);
    const homeOf = (resource: Resource): string | null | undefined => listedAs(resource, hosts)?.namespace;
    const homes = [...gone.map((old) => listedAs(old, last.hosts)?.namespace), ...come.map(homeOf)];
    const touched = new Set(homes.filter((home) => home !== undefined));
    const isTouched = (home: string | null | undefined): boolean => home !== undefined && touched.has(home);
    const members = groupBy(
      resources.filter((resource) => isTouched(homeOf(resource))),
      homeOf,
    );

    const lists = new Map(last.lists);
    for (const namespace of touched) {
      const own = members.get(namespace);
      if (own) lists.set(namespace, listsOf(own, hosts, last.lists.get(namespace)));
      else lists.delete(namespace);
    }
    if (
      !layout ||
      ![...touched].every((own) => isLaidOutAlike(own, lists.get(own), last.lists.get(own))) ||
      !isDeepStrictEqual(layout.installed, installedIn(inventory))
    )
      layout = layoutOf(lists, inventory, operators);
    last = { resources, hosts, lists };
    return { layout, lists };
  };
}
