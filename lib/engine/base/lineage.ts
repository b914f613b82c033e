import { maxBy } from 'es-toolkit/array';
import type { Tree } from '../../model/base';
import type { ResourceIn } from '../../model/diff';
import type { Inventory } from '../../model/inventory';
import type { Resource } from '../../model/resource';
import { groupBy, remember } from '../../model/util/collections';
import { pairNamesakes, sideOf } from '../diff/pair-resources';

/** What a source of the working tree was at the base. */
export interface Lineage {
  /** The source of its name, or else the one that most of it came from. */
  former: Inventory | undefined;
  /** What each of its resources was. One that has moved comes from another source. */
  origins: Map<Resource, ResourceIn>;
  /** Those of them that their environment no longer deploys, while their files are still there. */
  leftovers: Set<Resource>;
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

/** Whether it is now read as the plain file, or built as the base, that its environment used. */
function isLeftOver(old: Resource, current: Resource): boolean {
  if (!current.places) return old.location?.file === current.location?.file;
  const top = current.builtThrough?.at(-1)?.file;
  return old.builtThrough?.slice(0, -1).some(({ file }) => file === top) ?? false;
}

/** Also for another cluster that a root deploys to, as in `bootstrap (prod)`. */
function hasRoot({ roots }: Tree, { name }: Inventory): boolean {
  return roots.some((root) => name === root || name.startsWith(`${root} (`));
}

/**
 * An object that has left one source and come to another has moved. One that is still where it was has been copied.
 * An environment that stays prunes what it no longer builds, wherever that has gone.
 */
export function traceLineage(
  base: Tree,
  head: Tree,
): { lineages: Map<Inventory, Lineage>; removed: ResourceIn[] } {
  const [olds, news] = [base.inventories, head.inventories];
  const stays = remember((old: Inventory) => hasRoot(head, old));
  const isPruned = ({ resource, inventory }: ResourceIn): boolean =>
    Boolean(resource.places) && stays(inventory);
  // The files of a build that failed are read as plain ones, which are not what is deployed.
  const mayMix = ![...olds, ...news].some(hasFailedBuild);
  const fits = (old: Resource, current: Resource): boolean =>
    mayMix || Boolean(old.places) === Boolean(current.places);
  const isUnlisted = (old: ResourceIn, current: Resource): boolean =>
    isPruned(old) && !current.places && isLeftOver(old.resource, current);
  const namesakeOf = (own: Inventory, among: Inventory[]): Inventory | undefined =>
    among.find(({ name }) => name === own.name);

  const origins = new Map(news.map((current) => [current, new Map<Resource, ResourceIn>()]));
  const left: (ResourceIn & { identity: string })[] = [];
  for (const inventory of olds) {
    const successor = namesakeOf(inventory, news);
    const now = successor && sideOf(successor).byIdentity;
    for (const [identity, resources] of sideOf(inventory).byIdentity)
      for (const { old, current } of pairNamesakes(resources, now?.get(identity) ?? []))
        if (
          old &&
          current &&
          successor &&
          fits(old, current) &&
          !isUnlisted({ resource: old, inventory }, current)
        )
          origins.get(successor)?.set(current, { resource: old, inventory });
        else if (old) left.push({ resource: old, inventory, identity });
  }

  const leftByIdentity = groupBy(left, ({ identity }) => identity);
  const moved = new Set<ResourceIn>();
  const vanished = olds.filter((old) => !namesakeOf(old, news));
  const lineages = new Map<Inventory, Lineage>();
  for (const [current, own] of origins) {
    const [taken, leftovers] = [new Set<ResourceIn>(), new Set<Resource>()];
    const wasRoot = hasRoot(base, current);
    // From one environment to another, it is new there.
    const mayCome = (old: ResourceIn, resource: Resource): boolean =>
      fits(old.resource, resource) && !(wasRoot && resource.places && isPruned(old));
    for (const [identity, resources] of sideOf(current).byIdentity)
      for (const resource of resources.filter((each) => !own.has(each))) {
        const candidates = (leftByIdentity.get(identity) ?? []).filter(
          (old) => !taken.has(old) && mayCome(old, resource),
        );
        const origin = maxBy(
          candidates,
          (old) => sharedWords(old.inventory.name, current.name) - Number(moved.has(old)) / 2,
        );
        if (!origin) continue;
        own.set(resource, origin);
        taken.add(origin);
        moved.add(origin);
        if (isPruned(origin) && isLeftOver(origin.resource, resource)) leftovers.add(resource);
      }
    const deployed = new Map([...own].filter(([resource]) => !leftovers.has(resource)));
    lineages.set(current, {
      former: namesakeOf(current, olds) ?? formerOf(current, deployed, vanished),
      origins: own,
      leftovers,
    });
  }
  return { lineages, removed: left.filter((old) => !moved.has(old) || isPruned(old)) };
}

/** Environments hold objects of the same names, and `clusters/prod` has more likely become `envs/prod` than `envs/dev`. */
function sharedWords(old: string, current: string): number {
  const words = new Set(current.split(/[^\p{L}\d]+/u));
  return old.split(/[^\p{L}\d]+/u).filter((word) => words.has(word)).length;
}
