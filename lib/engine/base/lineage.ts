import { maxBy } from 'es-toolkit/array';
import type { ResourceIn } from '../../model/diff';
import type { Inventory } from '../../model/inventory';
import type { Resource } from '../../model/resource';
import { groupBy } from '../../model/util/collections';
import { pairNamesakes, sideOf } from '../diff/pair-resources';

/** What a source of the working tree was at the base. */
export interface Lineage {
  /** The source of its name, or else the one that most of it came from. */
  former: Inventory | undefined;
  /** What each of its resources was. One that has moved comes from another source. */
  origins: Map<Resource, ResourceIn>;
}

export function hasFailedBuild({ gaps }: Inventory): boolean {
  return gaps.some(({ reason }) => reason === 'build-failed' || reason === 'tool-missing');
}

function formerOf(
  current: Inventory,
  origins: Lineage['origins'],
  vanished: Inventory[],
): Inventory | undefined {
  const subjects = new Set(current.gaps.map(({ subject }) => subject));
  const votes = [
    ...[...origins.values()].map(({ inventory }) => inventory),
    ...vanished.flatMap((old) => old.gaps.filter(({ subject }) => subjects.has(subject)).map(() => old)),
  ];
  return maxBy([...groupBy(votes, (old) => old).values()], ({ length }) => length)?.[0];
}

/** An object that has left one source and come to another has moved. One that is still where it was has been copied. */
export function traceLineage(
  olds: Inventory[],
  news: Inventory[],
): { lineages: Map<Inventory, Lineage>; removed: ResourceIn[] } {
  // The files of a build that failed are read as plain ones, which are not what is deployed.
  const mayMix = ![...olds, ...news].some(hasFailedBuild);
  const fits = (old: Resource, current: Resource): boolean =>
    mayMix || Boolean(old.places) === Boolean(current.places);
  const namesakeOf = (own: Inventory, among: Inventory[]): Inventory | undefined =>
    among.find(({ name }) => name === own.name);

  const origins = new Map(news.map((current) => [current, new Map<Resource, ResourceIn>()]));
  const left: (ResourceIn & { identity: string })[] = [];
  for (const inventory of olds) {
    const successor = namesakeOf(inventory, news);
    const now = successor && sideOf(successor).byIdentity;
    for (const [identity, resources] of sideOf(inventory).byIdentity)
      for (const { old, current } of pairNamesakes(resources, now?.get(identity) ?? []))
        if (old && current && successor && fits(old, current))
          origins.get(successor)?.set(current, { resource: old, inventory });
        else if (old) left.push({ resource: old, inventory, identity });
  }

  const leftByIdentity = groupBy(left, ({ identity }) => identity);
  const moved = new Set<ResourceIn>();
  const vanished = olds.filter((old) => !namesakeOf(old, news));
  const lineages = new Map<Inventory, Lineage>();
  for (const [current, own] of origins) {
    const taken = new Set<ResourceIn>();
    for (const [identity, resources] of sideOf(current).byIdentity)
      for (const resource of resources.filter((each) => !own.has(each))) {
        const candidates = (leftByIdentity.get(identity) ?? []).filter(
          (old) => !taken.has(old) && fits(old.resource, resource),
        );
        const origin = maxBy(
          candidates,
          (old) => sharedWords(old.inventory.name, current.name) - Number(moved.has(old)) / 2,
        );
        if (!origin) continue;
        own.set(resource, origin);
        taken.add(origin);
        moved.add(origin);
      }
    lineages.set(current, {
      former: namesakeOf(current, olds) ?? formerOf(current, own, vanished),
      origins: own,
    });
  }
  return { lineages, removed: left.filter((old) => !moved.has(old)) };
}

/** Environments hold objects of the same names, and `clusters/prod` has more likely become `envs/prod` than `envs/dev`. */
function sharedWords(old: string, current: string): number {
  const words = new Set(current.split(/[^\p{L}\d]+/u));
  return old.split(/[^\p{L}\d]+/u).filter((word) => words.has(word)).length;
}
