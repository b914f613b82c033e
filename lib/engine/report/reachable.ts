import { isAfter } from '../../model/release';
import type { Resource } from '../../model/inventory';
import { minorsOf } from '../../operators/aso/upgrade-path';
import { assessInstallation, assessResource, sceneOf, type Scene } from '../check';
import { sampleOf } from '../cache-key';
import type { Finding } from '../../model/report';

function newestUnblocked(
  { inventory, ownership, catalogue, installed }: Scene,
  sample: Resource[],
): string | null {
  if (inventory.installation === null && inventory.resources.length === 0) return null;
  function findingsFor(target: string): Finding[] {
    const scene = sceneOf(inventory, ownership, { from: installed ?? undefined, target }, catalogue);
    const onResources = sample.flatMap((resource) => {
      const placement = ownership.get(resource);
      return placement ? assessResource(resource, placement, scene) : [];
    });
    return [...assessInstallation(scene), ...onResources].filter(({ operator }) => !operator);
  }
  const isClear = (target: string): boolean =>
    findingsFor(target).every(({ severity }) => severity !== 'blocker');
  const minors = minorsOf(catalogue).filter(catalogue.hasSchemas);
  if (installed === null) return minors.findLast(isClear) ?? null;

  const way = [installed, ...minors.filter((minor) => isAfter(minor, installed))];
  // Only a release that some finding names can be the first to block.
  const named = new Set(findingsFor(way.at(-1) ?? installed).map(({ release }) => release));
  const blockedAt = way.findIndex(
    (release, index) => (index <= 1 || named.has(release)) && !isClear(release),
  );
  // A blocker under the installed release may be one that the next release lifts.
  if (blockedAt === 0) return way.findLast(isClear) ?? null;
  return (blockedAt < 0 ? way.at(-1) : way[blockedAt - 1]) ?? null;
}

/** The newest release with schemas to which nothing blocks the way. It depends on no target, and on no other operator's. */
export function newestReachable(scene: Scene, sample = sampleOf(scene.ownership)): string | null {
  const { inventory, installed } = scene;
  const release = newestUnblocked(scene, sample);
  // A request that failed may hide any blocker, and an outage must not open the way.
  const hasFailure =
    inventory.type === 'cluster' &&
    inventory.gaps.some(({ reason }) => reason === 'unreadable' || reason === 'conversion-webhook');
  return hasFailure && release !== installed ? null : release;
}
