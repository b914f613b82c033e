import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { LRUCache } from 'lru-cache';
import { dayOf } from '../../engine/report/waivers';
import { createRevisionMaker, type Revision } from '../revision';
import type { StoreView } from '../store';
import { showsTheSame, type Part } from './parts';
import { createTreeBudget, type Recipe } from './tree-budget';

const SHARED_KEPT = 1000;
const SHARED_IDLE_MS = 15 * 60_000;

/** A revision of what some viewers may see. It costs next to nothing until its resources are asked for. */
export interface OwnRevision {
  revision: Revision;
  recipe: Recipe;
  /** Waivers expire with it. */
  day: string;
  /** Comes before a request that may need its tree. */
  turn: () => Promise<void>;
}

/** It is `before` until something changes that this viewer may know of. Else viewers with one `key` get the same. */
export type OwnRevisionOf = (key: string, parts: Part[], before?: OwnRevision) => Promise<OwnRevision>;

/** An old part that shows the same stays, with its time. Its selection is renewed, so that it keeps no old listing alive. */
function carriedOver(parts: Part[], from: OwnRevision | undefined): Part[] {
  return parts.map((part, index) => {
    const old = from?.recipe.parts[index];
    return old && showsTheSame(old, part) ? Object.assign(old, { selection: part.selection }) : part;
  });
}

function consistsOf({ day, recipe }: OwnRevision, parts: Part[]): boolean {
  return (
    day === dayOf(new Date()) &&
    parts.length === recipe.parts.length &&
    parts.every((part, index) => part === recipe.parts[index])
  );
}

export function createOwnRevisions(store: Pick<StoreView, 'now'>): OwnRevisionOf {
  const { build, turnFor } = createTreeBudget(store);
  const makeOutline = createRevisionMaker(store.now().operators);
  const shared = new LRUCache<string, OwnRevision>({
    max: SHARED_KEPT,
    ttl: SHARED_IDLE_MS,
    ttlAutopurge: true,
  });

  function create(key: string, parts: Part[]): OwnRevision {
    const recipe = { revision: randomUUID(), key, parts, options: store.now().optionsFor() };
    const { operators, releases, freshnessOf } = makeOutline(
      parts.map(({ outline }) => outline),
      recipe.options,
    );
    const revision: Revision = {
      revision: recipe.revision,
      operators,
      releases,
      freshnessOf,
      get states() {
        return build(recipe).states;
      },
      get inventories() {
        return build(recipe).inventories;
      },
      optionsFor: (target) => build(recipe).optionsFor(target),
      checkedFor: (target) => build(recipe).checkedFor(target),
      furthest: () => build(recipe).furthest(),
      only: (source) => build(recipe).only(source),
    };
    return { revision, recipe, day: dayOf(new Date()), turn: () => turnFor(recipe) };
  }

  /** A change of waivers counts only for those whose resources it touches. */
  async function hasCurrentWaivers({ recipe }: OwnRevision): Promise<boolean> {
    const options = store.now().optionsFor();
    if (options.waivers === recipe.options.waivers) return true;
    const revised = { ...recipe, options };
    await turnFor(revised);
    const [old, now] = [recipe, revised].map((each) => build(each).optionsFor().waivers ?? []);
    if (!isDeepStrictEqual(old, now)) return false;
    recipe.options = options;
    return true;
  }

  return async (key, fresh, before) => {
    const parts = carriedOver(fresh, before);
    if (before && consistsOf(before, parts) && (await hasCurrentWaivers(before))) return before;
    const other = shared.get(key);
    const isShared =
      other !== undefined &&
      other.recipe.options.waivers === store.now().optionsFor().waivers &&
      consistsOf(other, carriedOver(fresh, other));
    const own = isShared ? other : create(key, parts);
    shared.set(key, own);
    return own;
  };
}
