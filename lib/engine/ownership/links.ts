import type { Inventory, Resource } from '../../model/inventory';
import { OPERATORS } from '../../cli/operators';
import type { Link } from '../../operators/operator';
import type { Ownership, Placement } from './resolve';

export type Links = Map<Resource, Link>;

/** What a resource stands under in the tree. */
export function treeParentOf({ shownUnder, parent }: Placement): Resource | null {
  return shownUnder ?? parent;
}

function liesUnder(start: Resource, top: Resource, ownership: Ownership): boolean {
  let step: Resource | null | undefined = start;
  while (step && step !== top) {
    const placement = ownership.get(step);
    step = placement && treeParentOf(placement);
  }
  return step === top;
}

export function linksOf(inventory: Inventory): Links {
  return new Map(OPERATORS.flatMap((operator) => [...(operator.links?.(inventory) ?? [])]));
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
export function applyLinks(links: Links, ownership: Ownership): void {
  for (const [resource, link] of links) {
    const placement = ownership.get(resource);
    if (!placement) continue;
    placement.link = link;
    placement.owner = link.owner ?? placement.owner;

    const { above } = link;
    const followsOwner = placement.parent !== null && links.get(placement.parent)?.above === above;
    // An instance can render its own template.
    if (above && !followsOwner && !liesUnder(above, resource, ownership)) placement.shownUnder = above;
  }
}
