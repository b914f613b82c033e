import type { Inventory } from '../../model/inventory';
import type { Link } from '../../model/ownership';
import type { Resource } from '../../model/resource';
import { sharedClaimsIn } from './claims';
import { stallFinderOf } from './stalled';

const LINK: Link = { above: null };

/** The resources whose findings depend on other objects, so that the dashboard checks each again at every change. */
export function linksOf(inventory: Inventory): Map<Resource, Link> {
  const { resources } = inventory;
  const findStall = stallFinderOf(inventory);
  const linked = [...sharedClaimsIn(resources).keys(), ...(findStall ? resources.filter(findStall) : [])];
  return new Map(linked.map((resource) => [resource, LINK]));
}
