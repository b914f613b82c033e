import { EventEmitter } from 'node:events';
import pLimit from 'p-limit';
import type { Viewer } from '../auth/gate';
import type { Log } from '../log';
import type { Revision } from '../revision';
import type { Store, StoreView } from '../store';
import type { Commons } from './commons';
import type { OwnRevision } from './own-revisions';
import { createPartKeeper, type Part } from './parts';
import { createPermissions, PERMISSIONS_TTL_MS, type Access, type Permissions } from './permissions';
import { createReviewLog } from './review-log';
import { allowsEverything } from './rights';

/** What a viewer has of one source. */
interface Share {
  permissions: Permissions;
  access: Access;
  part: Part;
}

function seesAll({ access: { state, rights } }: Share): boolean {
  return state === 'confirmed' && allowsEverything(rights);
}

/** The same for viewers whose rights come to the same. */
function keyOf(shares: Share[]): string {
  return shares
    .map(({ access: { state, rights, open } }) => [state, rights.digest, open.length].join())
    .join();
}

/** The inventories as one viewer may see them. Everything else is worked out from those, so nothing hidden can show through. */
export function createViewerStore(
  store: Store,
  commons: Commons,
  viewer: Viewer,
  log: Log,
): () => Promise<StoreView> {
  const logReviews = createReviewLog(viewer, log);
  const searches = new EventEmitter().setMaxListeners(0);
  const sources = commons.sources.map((source) => ({
    ...source,
    partOf: createPartKeeper(store.now().operators),
    permissions: createPermissions(
      viewer,
      source,
      (outcome) => logReviews(source.name, outcome),
      () => void searches.emit('change'),
    ),
  }));
  let shares: Share[] = [];
  let wholeRevision: string | undefined;
  /** None while the viewer sees everything. */
  let own: OwnRevision | undefined;

  async function catchUp(wantedAt: number): Promise<void> {
    const { revision } = store.now();
    const fresh = await Promise.all(
      sources.flatMap(({ now, permissions, partOf }) => {
        const state = now();
        if (!state) return [];
        return permissions
          .accessTo(state.listing, wantedAt)
          .then((access): Share => ({ permissions, access, part: partOf(state, access) }));
      }),
    );
    const parts = fresh.map(({ part }) => part);
    if (revision === wholeRevision && parts.every((part, index) => part === shares[index]?.part)) return;
    const isWhole = fresh.length === sources.length && fresh.every(seesAll);
    own = isWhole ? undefined : await commons.ownRevisionOf(keyOf(fresh), parts, own);
    [shares, wholeRevision] = [fresh, revision];
  }

  const oneAtATime = pLimit(1);
  const now = (): Revision => own?.revision ?? store.now();
  const update = (): Promise<void> => oneAtATime(catchUp, Date.now());

  const view: StoreView = {
    now,
    async settled({ refresh, source }) {
      // Reading everything again is for those who see everything.
      await store.settled({ source, refresh: refresh && !own });
      await update();
      const wanted = sources.filter(({ name }) => name === (source ?? name));
      await Promise.all(wanted.map(({ permissions }) => permissions.searched()));
      await update();
      return now();
    },
    noteClearance() {
      const granted = shares.map(({ permissions, access }) => ({ permissions, all: access.rights.grants }));
      return async () => {
        await update();
        const answers = granted.map(({ permissions, all }) => permissions.cover(all));
        return (await Promise.all(answers)).every(Boolean);
      };
    },
    subscribe(listener) {
      let told = now().revision;
      function tellOfChange(): void {
        if (now().revision === told) return;
        told = now().revision;
        listener(now());
      }
      // A fault must not end the process. The viewer's next request meets it too, and logs it.
      const onChange = (): void => void update().then(tellOfChange, () => {});
      const unsubscribe = store.subscribe(onChange);
      const timer = setInterval(onChange, PERMISSIONS_TTL_MS / 2);
      searches.on('change', onChange);
      return () => {
        unsubscribe();
        clearInterval(timer);
        searches.off('change', onChange);
      };
    },
  };
  return async () => {
    await update();
    await own?.turn();
    // The turn may have been long in coming.
    await update();
    return view;
  };
}
