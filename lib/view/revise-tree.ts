import type { Catalogue } from '../catalogue/catalogue';
import { differenceOf } from '../model/difference';
import type { Inventory, Resource } from '../model/inventory';
import { linksOf, relinked, type Links } from '../engine/ownership/links';
import { resolveOwnership, type Ownership } from '../engine/ownership/resolve';
import { homeOf, tiedTo, type Placed } from '../engine/ownership/ties';
import { remember } from '../model/util/collections';
import { growFamilies, type Family } from './forest';
import type { PlacedSource, ResourceNode } from './node';
import { buildTree, finishTree, type Tree } from './tree';

/** Each round may pass over every resource, so a longer chain of tied families is not worth following. */
const MAX_ROUNDS = 4;

/** The families that a change touches, and where their resources stand now. */
interface Revision {
  touched: Set<Family>;
  ownership: Ownership;
  links: Links;
}

function resourcesIn(families: Iterable<Family>): ResourceNode[] {
  return [...families].flat().filter((node) => node.resource !== null);
}

const homeOfFamily = remember((family: Family) => homeOf(resourcesIn([family])));

function familiesTiedTo(members: Placed[], families: Family[]): Family[] {
  const [isTied, home] = [tiedTo(members), homeOf(members)];
  const namespaces = new Set(home);
  return families
    .filter((family) => !home || (homeOfFamily(family)?.some((own) => namespaces.has(own)) ?? true))
    .filter((family) => family.some((node) => node.resource !== null && isTied(node)));
}

function findRevision(tree: Tree, source: PlacedSource, inventory: Inventory): Revision | null {
  if (JSON.stringify(source.inventory.unread) !== JSON.stringify(inventory.unread)) return null;
  if (source.inventory.installation?.schemas !== inventory.installation?.schemas) return null;
  const { gone, come } = differenceOf(source.inventory.resources, inventory.resources);
  // Files that are read again give new objects throughout.
  if (gone.length > 0 && gone.length === source.inventory.resources.length) return null;
  const links = linksOf(inventory);
  const families = tree.families.filter(([root]) => root.source === source);

  const roots = new Set<unknown>();
  for (const { id } of [...gone, ...relinked(source.links, links)]) {
    let node = tree.byId.get(id);
    while (node?.parent) node = node.parent;
    roots.add(node);
  }
  const touched = new Set(families.filter(([root]) => roots.has(root)));

  for (let round = 0; round < MAX_ROUNDS; round += 1) {
    const before = resourcesIn(touched);
    const wanted = new Set<Resource>([...come, ...before.map(({ resource }) => resource)]);
    const resources = inventory.resources.filter((resource) => wanted.has(resource));
    const ownership = resolveOwnership({ ...inventory, resources }, tree.catalogue, links);

    const after = Array.from(ownership, ([resource, placement]) => ({ resource, placement }));
    const others = families.filter((family) => !touched.has(family));
    const tied = familiesTiedTo([...before, ...after], others);
    if (tied.length === 0) return { touched, ownership, links };
    for (const family of tied) touched.add(family);
  }
  return null;
}

/**
 * What `buildTree` would give, made by growing anew only the families that have changed; or null where that cannot be done.
 * Either way `before` is spent, since copying its other nodes would take most of the time that is saved.
 * The resources that stay must have kept their order.
 */
export function reviseTree(before: Tree, inventories: Inventory[]): Tree | null {
  const { catalogue, sources, byId } = before;
  let { families } = before;
  for (const [index, source] of sources.entries()) {
    const inventory = inventories[index];
    if (inventory === source.inventory) continue;
    const revision = inventory && findRevision(before, source, inventory);
    if (!revision) return null;
    const { touched, ownership, links } = revision;
    Object.assign(source, { inventory, links });

    for (const { id, resource } of [...touched].flat()) {
      byId.delete(id);
      if (resource) source.ownership.delete(resource);
    }
    const grown = growFamilies(ownership, source, catalogue);
    for (const node of grown.flat()) byId.set(node.id, node);
    for (const [resource, placement] of ownership) source.ownership.set(resource, placement);
    families = [...families.filter((family) => !touched.has(family)), ...grown];
  }
  return finishTree({ catalogue, sources, families, byId });
}

/** Gives the tree of any sources. It holds until the keeper is asked for another state of the same sources. */
export function createTreeKeeper(catalogue: Catalogue): (inventories: Inventory[]) => Tree {
  const latest = new Map<string, Tree>();
  return (inventories) => {
    const key = JSON.stringify(inventories.map(({ name }) => name));
    const last = latest.get(key);
    // A source that has not changed keeps its tree while the others of a fleet do.
    if (last?.sources.every(({ inventory }, index) => inventory === inventories[index])) return last;
    // Should the revision throw, half of it must not be kept.
    latest.delete(key);
    const tree = (last && reviseTree(last, inventories)) ?? buildTree(inventories, catalogue);
    latest.set(key, tree);
    return tree;
  };
}
