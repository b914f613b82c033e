import type { Checkers } from '../engine/operator';
import { linksOf, relinked, type Links } from '../engine/ownership/links';
import { resolveOwners } from '../engine/ownership/resolve';
import { homeOf, tiedTo, type Placed } from '../engine/ownership/ties';
import { differenceOf } from '../model/difference';
import type { Inventory } from '../model/inventory';
import type { OwnerGraph } from '../model/ownership';
import type { Resource } from '../model/resource';
import { remember } from '../model/util/collections';
import type { PlacedSource, ResourceNode } from './node';
import { buildTree, finishTree, growSubtrees, type Subtree, type Tree } from './tree';

/** Each round may pass over every resource, so a longer chain of tied subtrees is not worth following. */
const MAX_ROUNDS = 4;

/** The subtrees that a change touches, and where their resources stand now. */
interface TreeChange {
  touched: Set<Subtree>;
  ownerGraph: OwnerGraph;
  links: Links;
}

function resourcesIn(subtrees: Iterable<Subtree>): ResourceNode[] {
  return [...subtrees].flat().filter((node) => node.resource !== null);
}

const homeOfSubtree = remember((subtree: Subtree) => homeOf(resourcesIn([subtree])));

function subtreesTiedTo(members: Placed[], subtrees: Subtree[]): Subtree[] {
  const [isTied, home] = [tiedTo(members), homeOf(members)];
  const namespaces = new Set(home);
  return subtrees
    .filter((subtree) => !home || (homeOfSubtree(subtree)?.some((own) => namespaces.has(own)) ?? true))
    .filter((subtree) => subtree.some((node) => node.resource !== null && isTied(node)));
}

function findChange(tree: Tree, source: PlacedSource, inventory: Inventory): TreeChange | null {
  if (JSON.stringify(source.inventory.unread) !== JSON.stringify(inventory.unread)) return null;
  const [{ name }] = tree.operators;
  if (source.inventory.installations[name]?.schemas !== inventory.installations[name]?.schemas) return null;
  const { gone, come } = differenceOf(source.inventory.resources, inventory.resources);
  // Files that are read again give new objects throughout.
  if (gone.length > 0 && gone.length === source.inventory.resources.length) return null;
  const links = linksOf(inventory, tree.operators);
  const subtrees = tree.subtrees.filter(([root]) => root.source === source);

  const roots = new Set<unknown>();
  for (const { id } of [...gone, ...relinked(source.links, links)]) {
    let node = tree.byId.get(id);
    while (node?.parent) node = node.parent;
    roots.add(node);
  }
  const touched = new Set(subtrees.filter(([root]) => roots.has(root)));

  for (let round = 0; round < MAX_ROUNDS; round += 1) {
    const before = resourcesIn(touched);
    const wanted = new Set<Resource>([...come, ...before.map(({ resource }) => resource)]);
    const resources = inventory.resources.filter((resource) => wanted.has(resource));
    const ownerGraph = resolveOwners({ ...inventory, resources }, tree.operators, links);

    const after = Array.from(ownerGraph, ([resource, ownership]) => ({ resource, ownership }));
    const others = subtrees.filter((subtree) => !touched.has(subtree));
    const tied = subtreesTiedTo([...before, ...after], others);
    if (tied.length === 0) return { touched, ownerGraph, links };
    for (const subtree of tied) touched.add(subtree);
  }
  return null;
}

/**
 * What `buildTree` would give, made by growing anew only the subtrees that have changed; or null where that cannot be done.
 * Either way `before` is spent, since copying its other nodes would take most of the time that is saved.
 * The resources that stay must have kept their order.
 */
export function reviseTree(before: Tree, inventories: Inventory[]): Tree | null {
  const { operators, sources, byId } = before;
  let { subtrees } = before;
  for (const [index, source] of sources.entries()) {
    const inventory = inventories[index];
    if (inventory === source.inventory) continue;
    const change = inventory && findChange(before, source, inventory);
    if (!change) return null;
    const { touched, ownerGraph, links } = change;
    Object.assign(source, { inventory, links });

    for (const { id, resource } of [...touched].flat()) {
      byId.delete(id);
      if (resource) source.ownerGraph.delete(resource);
    }
    const grown = growSubtrees(ownerGraph, source, operators);
    for (const node of grown.flat()) byId.set(node.id, node);
    for (const [resource, ownership] of ownerGraph) source.ownerGraph.set(resource, ownership);
    subtrees = [...subtrees.filter((subtree) => !touched.has(subtree)), ...grown];
  }
  return finishTree({ operators, sources, subtrees, byId });
}

/** Gives the tree of any sources. It holds until the keeper is asked for another state of the same sources. */
export function createTreeKeeper(operators: Checkers): (inventories: Inventory[]) => Tree {
  const latest = new Map<string, Tree>();
  return (inventories) => {
    const names = inventories.map(({ name }) => name);
    const key = JSON.stringify(names);
    const last = latest.get(key);
    // A source that has not changed keeps its tree while the others of a fleet do.
    if (last?.sources.every(({ inventory }, index) => inventory === inventories[index])) return last;
    // Should the revision throw, half of it must not be kept.
    latest.delete(key);
    // A repository's environments come and go.
    if (!last && names.length > 1)
      for (const [other, { sources }] of latest)
        if (sources.length > 1 || !names.includes(sources[0]?.inventory.name ?? '')) latest.delete(other);
    const tree = (last && reviseTree(last, inventories)) ?? buildTree(inventories, operators);
    latest.set(key, tree);
    return tree;
  };
}
