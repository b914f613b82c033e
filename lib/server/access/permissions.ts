import { setTimeout as sleep } from 'node:timers/promises';
import type { Collection, MayList } from '../../sources/cluster/access-review';
import type { Viewer } from '../auth/gate';
import type { Lanes } from './lanes';
import type { Listing } from './listing';
import { grantsEverywhere, grantsIn, openNamespaces } from './questions';
import type { Outcome } from './review-log';
import { allowsEverything, EVERYTHING, rightsOf, type Grant, type Rights } from './rights';
import { startRound, type Round } from './round';
import { createSearch } from './search';
import { scopeOf, type Scope } from './selection';

/** How long a grant of the cluster's is relied on. */
export const PERMISSIONS_TTL_MS = 30_000;
/** A search that takes longer goes on while pages are served. */
const PATIENCE_MS = 1000;

export interface Access extends Scope {
  /**
   * `searching`: the rights are confirmed, and there may be more.
   * `failed`: they are those last confirmed, less what has been refused since.
   */
  state: 'confirmed' | 'searching' | 'failed';
  /** The namespaces in which the viewer may list every kind. */
  open: string[];
}

/** What one viewer may see of one source. */
export interface Permissions {
  /** As of `wantedAt`, and one call at a time. It is the same object while there is nothing new to ask. */
  accessTo: (listing: Listing, wantedAt: number) => Promise<Access>;
  /** Until it is no longer `searching`. */
  searched: () => Promise<void>;
  cover: (collections: Collection[]) => Promise<boolean>;
}

/** The grants that a failed round has confirmed count only where they narrow an earlier one. */
function whatRemains(earlier: Rights, granted: Grant[], { answerTo }: Round): Rights {
  return rightsOf([
    ...earlier.grants.filter((grant) => answerTo(grant) !== false),
    ...granted.filter(({ key, namespace }) => earlier.allows(key, namespace)),
  ]);
}

/** Each round asks about the whole cluster and the viewer's own namespaces. The search tells of others by `onChange`. */
export function createPermissions(
  viewer: Viewer,
  { mayList, lanes }: { mayList: MayList | undefined; lanes: Lanes },
  report: (outcome: Outcome) => void,
  onChange: () => void,
): Permissions {
  let round: Round;
  let last: { layout: Listing['layout']; access: Access } | undefined;
  let isOutdated = true;
  const search = createSearch(
    lanes,
    () => round,
    () => ((isOutdated = true), onChange()),
  );

  async function grantsOn(listing: Listing, isNewRound: boolean): Promise<[Grant[], isComplete: boolean]> {
    const everywhere = rightsOf(await grantsEverywhere(listing, round));
    if (allowsEverything(everywhere)) search.forget();
    else if (!round.hasFailed()) await search.catchUp({ listing, everywhere }, isNewRound);
    isOutdated = false;
    const [namespaces, isComplete] = [[...search.found], search.isComplete()];
    const own = await grantsIn(namespaces, everywhere, listing, round);
    if (isNewRound && !round.hasFailed()) {
      const kept = new Set(own.map(({ namespace }) => namespace));
      for (const namespace of namespaces) if (!kept.has(namespace)) search.found.delete(namespace);
    }
    return [[...everywhere.grants, ...own], isComplete || allowsEverything(everywhere)];
  }

  async function review(listing: Listing, isNewRound: boolean): Promise<Access> {
    const [grants, isComplete] = await grantsOn(listing, isNewRound);
    const scope = scopeOf(rightsOf(grants), listing);
    const open = allowsEverything(scope.rights) ? [] : await openNamespaces({ ...scope, listing }, round);
    if (round.hasFailed()) {
      const remaining = whatRemains(last?.access.rights ?? rightsOf([]), grants, round);
      return { state: 'failed', rights: remaining, homes: [], namespaces: [], open: [] };
    }
    if (mayList && isComplete && listing.lists.size > 0) report(grants.length > 0 ? 'allowed' : 'denied');
    return { ...scope, state: isComplete ? 'confirmed' : 'searching', open };
  }

  async function upToDate(listing: Listing, wantedAt: number): Promise<Access> {
    const isNewRound = !last || wantedAt - round.startedAt > PERMISSIONS_TTL_MS;
    if (last?.layout === listing.layout && !isNewRound && !isOutdated) return last.access;
    const access = await lanes.viewers(() => {
      if (isNewRound) round = startRound(viewer, mayList, report);
      return review(listing, isNewRound);
    });
    last = { layout: listing.layout, access };
    return access;
  }

  return {
    async accessTo(listing, wantedAt) {
      const earlier = search.ended();
      await upToDate(listing, wantedAt);
      const ended = search.ended();
      if (ended && ended !== earlier) await Promise.race([ended, sleep(PATIENCE_MS, null, { ref: false })]);
      return upToDate(listing, wantedAt);
    },
    async searched() {
      if (!search.isComplete()) await search.ended();
    },
    cover: async (collections) =>
      (await round.may(EVERYTHING)) || (await Promise.all(collections.map(round.may))).every(Boolean),
  };
}
