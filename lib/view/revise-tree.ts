import type { Checkers } from '../engine/operator';
import { linksOf, relinked, type Links } from '../engine/ownership/links';
import { resolveOwners } from '../engine/ownership/resolve';
import { homeOf, tiedTo, type Placed } from '../engine/ownership/ties';
import { differenceOf, inOrderOf } from '../model/difference';
import type { Inventory } from '../model/inventory';
import type { OwnerGraph } from '../model/ownership';
import { handOverIndexes } from '../model/resource-index';
import { remember } from '../model/util/collections';
import type { PlacedSource, ResourceNode, Subtree } from './node';
import { growSubtrees } from './subtree';
import { buildTree, replaceSubtrees, type Tree } from './tree';

/** Each round may pass over every resource, so a longer chain of tied subtrees is not worth following. */
const MAX_ROUNDS = 4;

/** The subtrees that a change touches, and where their resources stand now. */
interface TreeChange {
  touched: Set<Subtree>;
  ownerGraph: OwnerGraph;
  links: Links;
}

function resourcesIn(subtrees: Iterable<Subtree>): ResourceNode[] {
  return [...subtrees].flatMap(({ resources }) => resources);
}

const homeOfSubtree = remember(({ resources }: Subtree) => homeOf(resources));

function subtreesTiedTo(members: Placed[], subtrees: Subtree[]): Subtree[] {
  const [isTied, home] = [tiedTo(members), homeOf(members)];
  const places = new Set(home);
  return subtrees
    .filter((subtree) => !home || (homeOfSubtree(subtree)?.some((own) => places.has(own)) ?? true))
    .filter(({ resources }) => resources.some(isTied));
}

function findChange(tree: Tree, source: PlacedSource, inventory: Inventory): TreeChange | null {
  if (JSON.stringify(source.inventory.unread) !== JSON.stringify(inventory.unread)) return null;
  const [{ name }] = tree.operators;
  if (source.inventory.installations[name]?.schemas !== inventory.installations[name]?.schemas) return null;
  const { gone, come } = differenceOf(source.inventory.resources, inventory.resources);
  // Files that are read again give new objects throughout.
  if (gone.length > 0 && gone.length === source.inventory.resources.length) return null;
  handOverIndexes(source.inventory.resources, inventory.resources, { gone, come });
  const links = linksOf(inventory, tree.operators);
  const subtrees = tree.subtrees.filter(({ nodes: [root] }) => root.source === source);
  const touched = new Set(
    [...gone, ...relinked(source.links, links)].flatMap(({ id }) => tree.byId.get(id)?.subtree ?? []),
  );

  for (let round = 0; round < MAX_ROUNDS; round += 1) {
    const before = resourcesIn(touched);
    const resources = inOrderOf(inventory.resources, [...come, ...before.map(({ resource }) => resource)]);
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
  let gone: Subtree[] = [];
  let come: Subtree[] = [];
  for (const source of before.sources) {
    const inventory = inventories[source.position];
    if (inventory === source.inventory) continue;
    const change = inventory && findChange(before, source, inventory);
    if (!change) return null;
    const { touched, ownerGraph, links } = change;
    Object.assign(source, { inventory, links });
    for (const { resource } of resourcesIn(touched)) source.ownerGraph.delete(resource);
    for (const [resource, ownership] of ownerGraph) source.ownerGraph.set(resource, ownership);
    gone = [...gone, ...touched];
    come = [...come, ...growSubtrees(ownerGraph, source, before.operators)];
  }
  return replaceSubtrees(before, gone, come);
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
