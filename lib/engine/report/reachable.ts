import { minorsOf } from '../../catalogue/catalogue';
import type { Finding } from '../../model/finding';
import type { GapReason } from '../../model/inventory';
import type { OwnerGraph } from '../../model/ownership';
import { isAfter } from '../../model/release';
import type { Resource } from '../../model/resource';
import { isUnread } from '../../model/unread-source';
import { memoize } from '../../model/util/collections';
import { finish, gather, type Work } from '../../model/util/work';
import { cacheKeyOf, ownershipKeyOf } from '../cache-key';
import { checkInstallation, checkResource, contextOf, uncachedCheck } from '../check';
import type { SourceContext } from '../operator';

/** One resource for each cache key. */
function sampleOf(ownerGraph: OwnerGraph): Work<Resource[]> {
  const keysUnder = memoize<string, Set<string>>(() => new Set());
  return gather(ownerGraph, ([resource, ownership]) => {
    const keys = keysUnder(ownershipKeyOf(resource, ownership));
    const { size } = keys;
    keys.add(cacheKeyOf(resource));
    return keys.size > size ? [resource] : [];
  });
}

function* newestUnblocked(
  { inventory, ownerGraph, operators, catalogue, installed }: SourceContext,
  sample: Resource[],
): Work<string | null> {
  if (!inventory.installations[catalogue.name] && inventory.resources.length === 0) return null;
  function* findingsFor(target: string, resources = sample): Generator<Finding[]> {
    const context = contextOf(inventory, ownerGraph, { from: installed ?? undefined, target }, operators);
    for (const resource of resources) {
      const ownership = ownerGraph.get(resource);
      if (ownership) yield checkResource(resource, ownership, context);
    }
    yield checkInstallation(context);
    const check = uncachedCheck(context);
    if (check) for (const entry of ownerGraph) yield check(...entry);
  }
  // What blocks one release is the likeliest to block the next, and spares a search.
  let blocked: Resource | undefined;
  function* isClear(target: string): Work<boolean> {
    for (const findings of findingsFor(target, blocked ? [blocked, ...sample] : sample)) {
      const blocker = findings.find(({ severity, operator }) => severity === 'blocker' && !operator);
      if (blocker) {
        blocked = sample.find(({ id }) => id === blocker.resource);
        return false;
      }
      yield;
    }
    return true;
  }
  function* newestClear(releases: string[]): Work<string | null> {
    for (const release of releases.toReversed()) if (yield* isClear(release)) return release;
    return null;
  }
  const minors = minorsOf(catalogue).filter(catalogue.hasSchemas);
  if (installed === null) return yield* newestClear(minors);

  const later = minors.filter((minor) => isAfter(minor, installed));
  // A blocker under the installed release may be one that the next release lifts.
  if (!(yield* isClear(installed))) return yield* newestClear(later);
  const [next, ...further] = later;
  if (!next || !(yield* isClear(next))) return installed;
  // Only a release that some finding names can be the first to block.
  const named = new Set(
    yield* gather(findingsFor(further.at(-1) ?? next), (findings) => findings.map(({ release }) => release)),
  );
  let reached = next;
  for (const release of further) {
    if (named.has(release) && !(yield* isClear(release))) break;
    reached = release;
  }
  return reached;
}

const FAILED_REQUESTS: GapReason[] = ['unreadable', 'conversion-webhook', 'memory-limit'];

/** The newest release with schemas to which nothing blocks the way. It depends on no target, and on no other operator's. */
export function* findingReachable(context: SourceContext, sample?: Resource[]): Work<string | null> {
  const { inventory, installed, ownerGraph } = context;
  const release = yield* newestUnblocked(context, sample ?? (yield* sampleOf(ownerGraph)));
  // A request that failed may hide any blocker, and an outage must not open the way.
  const hasFailure =
    inventory.type === 'cluster' && inventory.gaps.some(({ reason }) => FAILED_REQUESTS.includes(reason));
  return hasFailure && release !== installed ? null : release;
}

export function newestReachable(...given: Parameters<typeof findingReachable>): string | null {
  return finish(findingReachable(...given));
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
