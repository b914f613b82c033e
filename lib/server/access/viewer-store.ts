import { isDeepStrictEqual } from 'node:util';
import pLimit from 'p-limit';
import { dayOf } from '../../engine/report/waivers';
import type { Gap } from '../../model/inventory';
import type { Resource } from '../../model/resource';
import type { Source } from '../../sources/source';
import type { Freshness } from '../../sources/watcher';
import type { Viewer } from '../auth/gate';
import type { Log } from '../log';
import { createRevisionMaker, type MakeRevision, type Revision, type SourceState } from '../revision';
import type { Store, StoreView } from '../store';
import { askPermissions, type Permissions } from './permissions';
import { restrict } from './restrict';
import { createReviewLog } from './review-log';

/** How long an answer of the cluster's is relied on. */
export const PERMISSIONS_TTL_MS = 30_000;

const UNCONFIRMED = 'The cluster could not be asked what you may list, so this is what you were last shown.';

/** The last state for which the cluster answered every review. */
interface Confirmed {
  state: SourceState;
  at: string;
  permissions: Permissions;
}

/** An outage must not take a viewer's blockers away, nor show them anything that they have not seen. */
async function lastShown(
  { state, at, permissions: earlier }: Confirmed,
  permissions: Permissions,
  { operators }: Revision,
): Promise<SourceState> {
  const visible = await permissions.stillVisibleIn(state.inventory, earlier);
  const inventory = visible === 'all' ? state.inventory : restrict(state.inventory, visible, operators);
  const since = 'since' in state.freshness ? state.freshness.since : at;
  const gap: Gap = { reason: 'unreachable', subject: inventory.name, message: UNCONFIRMED };
  return {
    inventory: { ...inventory, readAt: since, gaps: [...inventory.gaps, gap] },
    freshness: { state: 'stale', since },
  };
}

/** A repository has no cluster to ask, so all of it is hidden: the names and the number of its environments too. */
function asOne({ name }: Source, [state]: SourceState[]): SourceState | undefined {
  if (!state || state.inventory.name === name) return state;
  return { ...state, inventory: { ...state.inventory, name } };
}

function withoutDetail(freshness: Freshness): Freshness {
  const { state } = freshness;
  if (state === 'scanning') return { state, progress: { kindsRead: 0, kinds: null, resources: 0 } };
  return state === 'live' ? { state } : freshness;
}

/** It stays the same object, with the same time, until something changes that this viewer may know of. */
function narrow(
  state: SourceState,
  before: SourceState | undefined,
  visible: 'all' | Resource[] | null,
  openNamespaces: string[],
  { operators }: Revision,
): SourceState {
  if (visible === 'all') return state;
  // Without its release, nothing can be called reachable.
  const known = visible ? state.inventory : { ...state.inventory, installations: {} };
  const inventory = restrict(known, visible, operators, openNamespaces);
  const freshness = withoutDetail(state.freshness);
  const isSame = isDeepStrictEqual(before, {
    freshness,
    inventory: { ...inventory, readAt: before?.inventory.readAt },
  });
  if (before && isSame) return before;
  // A live source's own time is that of its last change, which may be a hidden object's.
  const isCurrent = freshness.state === 'live';
  return { inventory: isCurrent ? { ...inventory, readAt: new Date().toISOString() } : inventory, freshness };
}

/** A waiver names resources and gives reasons, so only those that touch what the viewer sees are kept. */
function revisionOf(states: SourceState[], whole: Revision, makeRevision: MakeRevision): Revision {
  const options = whole.optionsFor();
  const trial = makeRevision(states, options);
  if (!options.waivers?.length) return trial;
  const checkedTrees = [trial.checkedFor(), trial.furthest()];
  const waivers = options.waivers.filter((_, index) =>
    checkedTrees.some((each) => (each.waivers[index]?.unread ?? each.waivers[index]?.findings)?.length),
  );
  return makeRevision(states, { ...options, waivers });
}

/** The inventories as one viewer may see them. Everything else is worked out from those, so nothing hidden can show through. */
export function createViewerStore(store: Store, viewer: Viewer, log: Log): () => Promise<StoreView> {
  const logReviews = createReviewLog(viewer, log);
  const oneAtATime = pLimit(1);
  const makeRevision = createRevisionMaker(store.now().operators);
  let asked: { at: number; permissions: Permissions[] } | undefined;
  let last: { whole: Revision; own: Revision; day: string; asked: typeof asked } | undefined;

  const confirmed = new Map<string, Confirmed>();

  async function ownState(
    state: SourceState,
    before: SourceState | undefined,
    permissions: Permissions,
    whole: Revision,
  ): Promise<SourceState> {
    const { name } = state.inventory;
    const visible = await permissions.visibleIn(state.inventory);
    const earlier = confirmed.get(name);
    if (visible) confirmed.set(name, { state, at: new Date().toISOString(), permissions });
    const open = Array.isArray(visible) ? await permissions.openNamespaces(state.inventory, visible) : [];
    if (visible || !earlier) return narrow(state, before, visible, open, whole);
    const kept = await lastShown(earlier, permissions, whole);
    confirmed.set(name, { ...earlier, permissions });
    return before && isDeepStrictEqual(before, kept) ? before : kept;
  }

  async function catchUp(): Promise<Revision> {
    const whole = store.now();
    if (!asked || Date.now() - asked.at > PERMISSIONS_TTL_MS) {
      const permissions = store.sources.map(({ name, mayList }) =>
        askPermissions(viewer, mayList, whole.operators, (outcome) => logReviews(name, outcome)),
      );
      asked = { at: Date.now(), permissions };
    }
    if (last?.whole === whole && last.asked === asked) return last.own;

    const day = dayOf(new Date());
    const before = last?.day === day ? last.own : undefined;
    const states = await Promise.all(
      asked.permissions.flatMap((permissions, index) => {
        const source = store.sources[index];
        const state = source && asOne(source, store.statesOf(source));
        return state ? ownState(state, before?.states[index], permissions, whole) : [];
      }),
    );
    const same = [whole, before].find((current) =>
      states.every((own, index) => own === current?.states[index]),
    );
    last = { whole, own: same ?? revisionOf(states, whole, makeRevision), day, asked };
    return last.own;
  }

  let current: Revision;
  const update = async (): Promise<Revision> => (current = await oneAtATime(catchUp));

  const view: StoreView = {
    now: () => current,
    async settled({ refresh, source }) {
      // Reading everything again is for those who see everything.
      await store.settled({ source, refresh: refresh && current === last?.whole });
      return update();
    },
    noteClearance() {
      const granted = last?.asked?.permissions.map((each) => each.granted()) ?? [];
      return async () => {
        await update();
        const answers = granted.map(async (own, index) => last?.asked?.permissions[index]?.cover(own));
        return (await Promise.all(answers)).every(Boolean);
      };
    },
    subscribe(listener) {
      let told = current;
      async function tellOfChange(): Promise<void> {
        // A fault must not end the process. The viewer's next request meets it too, and logs it.
        const own = await update().catch(() => told);
        if (own !== told) listener((told = own));
      }
      const unsubscribe = store.subscribe(() => void tellOfChange());
      const timer = setInterval(() => void tellOfChange(), PERMISSIONS_TTL_MS / 2);
      return () => {
        unsubscribe();
        clearInterval(timer);
      };
    },
  };
  return () => update().then(() => view);
}
