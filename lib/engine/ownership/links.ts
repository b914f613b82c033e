import type { Inventory } from '../../model/inventory';
import { treeParentOf, type Link, type OwnerGraph } from '../../model/ownership';
import type { Resource } from '../../model/resource';
import type { Checkers } from '../operator';

export type Links = Map<Resource, Link>;

function liesUnder(start: Resource, top: Resource, ownerGraph: OwnerGraph): boolean {
  let step: Resource | null | undefined = start;
  while (step && step !== top) {
    const ownership = ownerGraph.get(step);
    step = ownership && treeParentOf(ownership);
  }
  return step === top;
}

export function linksOf(inventory: Inventory, operators: Checkers): Links {
  return new Map(operators.flatMap((operator) => [...(operator.links?.(inventory) ?? [])]));
}

/** What a link names must be the very same objects. */
function isSameLink(link: Link, other: Link | undefined): boolean {
  const wordsOf = (own: Link): string => JSON.stringify({ ...own, above: null, fix: own.fix?.advice });
  return (
    link.above === other?.above && link.fix?.place === other.fix?.place && wordsOf(link) === wordsOf(other)
  );
}

/** The resources that have gained or lost a link, or whose link says something else. */
export function relinked(before: Links, after: Links): Resource[] {
  const changed = [...after].filter(([resource, link]) => !isSameLink(link, before.get(resource)));
  return [...changed.map(([resource]) => resource), ...[...before.keys()].filter((old) => !after.has(old))];
}

/** Adds what the operators know beyond owners. Parents, ARM paths and counts of descendants stay as they are. */
export function applyLinks(links: Links, ownerGraph: OwnerGraph): void {
  for (const [resource, link] of links) {
    const ownership = ownerGraph.get(resource);
    if (!ownership) continue;
    ownership.link = link;
    ownership.owner = link.owner ?? ownership.owner;

    const { above } = link;
    const followsOwner = ownership.parent !== null && links.get(ownership.parent)?.above === above;
    // An instance can render its own template.
    if (above && !followsOwner && !liesUnder(above, resource, ownerGraph)) ownership.shownUnder = above;
  }
}
