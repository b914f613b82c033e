import { remember } from '../../model/util/collections';
import type { MayList } from '../../sources/cluster/access-review';
import type { Source } from '../../sources/source';
import type { SourceState } from '../revision';
import type { Store } from '../store';
import { createLanes, type Lanes } from './lanes';
import { createListingKeeper } from './listing';
import { createOwnRevisions, type OwnRevisionOf } from './own-revisions';
import type { DividedState } from './parts';

interface CommonSource {
  name: string;
  mayList: MayList | undefined;
  lanes: Lanes;
  now: () => DividedState | undefined;
}

/** What is done once for all viewers. */
export interface Commons {
  sources: CommonSource[];
  ownRevisionOf: OwnRevisionOf;
}

function follow(source: Source, store: Store): CommonSource {
  const { name, mayList } = source;
  const listingOf = createListingKeeper(store.now().operators);
  // A repository has no cluster to ask, so all of it is hidden: the names and the number of its environments too.
  const divide = remember(({ inventory, freshness }: SourceState): DividedState => {
    const outline = { inventory: { ...inventory, name, resources: [] }, freshness };
    return { outline, listing: listingOf(mayList ? inventory : outline.inventory) };
  });
  function now(): DividedState | undefined {
    const [state] = store.statesOf(source);
    return state && divide(state);
  }
  return { name, mayList, lanes: createLanes(), now };
}

export function createCommons(store: Store): Commons {
  return {
    sources: store.sources.map((source) => follow(source, store)),
    ownRevisionOf: createOwnRevisions(store),
  };
}
