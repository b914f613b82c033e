import { isDeepStrictEqual } from 'node:util';
import type { Gap } from '../../model/inventory';
import type { AllOperators } from '../../operators/operator';
import type { Freshness } from '../../sources/watcher';
import type { SourceState } from '../revision';
import type { Listing } from './listing';
import type { Access } from './permissions';
import { restrict } from './restrict';
import { allowsEverything } from './rights';
import { scopeOf, selectsTheSame, type Selection } from './selection';

const UNCONFIRMED = 'The cluster could not be asked what you may list, so this is what you were last shown.';

/** A source at one time, once for all viewers. Its resources are in the listing, and not in the outline. */
export interface DividedState {
  outline: SourceState;
  listing: Listing;
}

/** What one viewer may know of it. */
export interface Part {
  outline: SourceState;
  selection: Selection;
}

function withoutDetail(freshness: Freshness): Freshness {
  const { state } = freshness;
  if (state === 'scanning') return { state, progress: { kindsRead: 0, kinds: null, resources: 0 } };
  return state === 'live' ? { state } : freshness;
}

function narrow({ outline, listing }: DividedState, access: Access, operators: AllOperators): Part {
  const selection = { ...access, listing };
  if (allowsEverything(access.rights)) return { outline, selection };
  // Without its release, nothing can be called reachable.
  const known = access.state === 'failed' ? { ...outline.inventory, installations: {} } : outline.inventory;
  const freshness = withoutDetail(outline.freshness);
  // A live source's own time is that of its last change, which may be a hidden object's.
  const readAt = freshness.state === 'live' ? new Date().toISOString() : known.readAt;
  return { outline: { inventory: { ...restrict(known, access, operators), readAt }, freshness }, selection };
}

/** An outage must not take a viewer's blockers away, nor show them anything that they have not seen. */
function lastShown(confirmed: DividedState, at: string, { rights }: Access, operators: AllOperators): Part {
  const access: Access = { ...scopeOf(rights, confirmed.listing), state: 'confirmed', open: [] };
  const { outline, selection } = narrow(confirmed, access, operators);
  const { inventory } = outline;
  const since = 'since' in outline.freshness ? outline.freshness.since : at;
  const gap: Gap = { reason: 'unreachable', subject: inventory.name, message: UNCONFIRMED };
  return {
    outline: {
      inventory: { ...inventory, readAt: since, gaps: [...inventory.gaps, gap] },
      freshness: { state: 'stale', since },
    },
    selection,
  };
}

/** Gives one viewer's part of one source: the same object for the same state and access. */
export function createPartKeeper(operators: AllOperators): (state: DividedState, access: Access) => Part {
  let last: { state: DividedState; access: Access; part: Part } | undefined;
  /** The last state for which the cluster answered every review. */
  let confirmed: { state: DividedState; at: string } | undefined;
  return (state, access) => {
    if (last?.state === state && last.access === access) return last.part;
    if (access.state !== 'failed') confirmed = { state, at: new Date().toISOString() };
    const part =
      access.state === 'failed' && confirmed
        ? lastShown(confirmed.state, confirmed.at, access, operators)
        : narrow(state, access, operators);
    last = { state, access, part };
    return part;
  };
}

/** Whether they differ in nothing but the time of reading. */
export function showsTheSame(left: Part, right: Part): boolean {
  const timeless = ({ outline }: Part): SourceState => ({
    ...outline,
    inventory: { ...outline.inventory, readAt: '' },
  });
  return (
    selectsTheSame(left.selection, right.selection) && isDeepStrictEqual(timeless(left), timeless(right))
  );
}
