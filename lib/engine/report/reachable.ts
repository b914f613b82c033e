import { minorsOf } from '../../catalogue/catalogue';
import type { Finding } from '../../model/finding';
import type { GapReason } from '../../model/inventory';
import { isAfter } from '../../model/release';
import type { Resource } from '../../model/resource';
import { isUnread } from '../../model/unread-source';
import { once } from '../../model/util/collections';
import { sampleOf } from '../cache-key';
import { checkInstallation, checkResource, contextOf, uncachedCheck } from '../check';
import type { SourceContext } from '../operator';

function newestUnblocked(
  { inventory, ownerGraph, operators, catalogue, installed }: SourceContext,
  sample: Resource[],
): string | null {
  if (!inventory.installations[catalogue.name] && inventory.resources.length === 0) return null;
  function* findingsFor(target: string): Generator<Finding> {
    const context = contextOf(inventory, ownerGraph, { from: installed ?? undefined, target }, operators);
    for (const resource of sample) {
      const ownership = ownerGraph.get(resource);
      if (ownership) yield* checkResource(resource, ownership, context);
    }
    yield* checkInstallation(context);
    const check = uncachedCheck(context);
    if (check) for (const entry of ownerGraph) yield* check(...entry);
  }
  function isClear(target: string): boolean {
    for (const { severity, operator } of findingsFor(target))
      if (severity === 'blocker' && !operator) return false;
    return true;
  }
  const minors = minorsOf(catalogue).filter(catalogue.hasSchemas);
  if (installed === null) return minors.findLast(isClear) ?? null;

  const way = [installed, ...minors.filter((minor) => isAfter(minor, installed))];
  // Only a release that some finding names can be the first to block.
  const named = once(
    () => new Set(Array.from(findingsFor(way.at(-1) ?? installed), ({ release }) => release)),
  );
  const blockedAt = way.findIndex(
    (release, index) => (index <= 1 || named().has(release)) && !isClear(release),
  );
  // A blocker under the installed release may be one that the next release lifts.
  if (blockedAt === 0) return way.findLast(isClear) ?? null;
  return (blockedAt < 0 ? way.at(-1) : way[blockedAt - 1]) ?? null;
}

/** The newest release with schemas to which nothing blocks the way. It depends on no target, and on no other operator's. */
export function newestReachable(
  context: SourceContext,
  sample = sampleOf(context.ownerGraph),
): string | null {
  const { inventory, installed } = context;
  const release = newestUnblocked(context, sample);
  // A request that failed may hide any blocker, and an outage must not open the way.
  const hasFailure =
    inventory.type === 'cluster' &&
    inventory.gaps.some(({ reason }) => reason === 'unreadable' || reason === 'conversion-webhook');
  return hasFailure && release !== installed ? null : release;
}

const HIDES_RESOURCES: GapReason[] = [
  'unread-source',
  'build-failed',
  'tool-missing',
  'parse-error',
  'unrendered-template',
  'unreadable',
  'nothing-read',
];

/** What was not read may hold any blocker. `accepted` has the addresses that the user vouches for. */
export function unlessUnread(
  release: string | null,
  { inventory, installed }: SourceContext,
  accepted: string[] = [],
): string | null {
  const hasUnread =
    inventory.type === 'manifests' &&
    inventory.gaps.some(
      (gap) => HIDES_RESOURCES.includes(gap.reason) && !(isUnread(gap) && accepted.includes(gap.subject)),
    );
  return hasUnread && release !== installed ? null : release;
}
