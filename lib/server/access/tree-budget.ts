import { performance } from 'node:perf_hooks';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { sumBy } from 'es-toolkit/math';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import type { UpgradeOptions } from '../../model/options';
import { createRevisionMaker, type MakeRevision, type Revision, type SourceState } from '../revision';
import type { StoreView } from '../store';
import type { Part } from './parts';
import { resourcesOf } from './selection';

/** The viewers' trees together may hold this many times the resources that there are, */
const WHOLE_TREES = 2;
/** or this many resources, if that is more. */
const LEAST_BUDGET = 20_000;
/** A team's tree is quickly built again. */
const TREES_KEPT = 50;
/** Of the time that a turn took. */
const REST_SHARE = 1 / 4;
const TREE_IDLE_MS = 15 * 60_000;

/** All that a restricted revision is made from. It holds no tree, and no list of resources. */
export interface Recipe {
  revision: string;
  /** Recipes with one key take over each other's tree. */
  key: string;
  parts: Part[];
  /** With everybody's waivers. */
  options: UpgradeOptions;
}

export interface TreeBudget {
  /** Keep it no longer than a request, since it holds its tree. */
  build: (recipe: Recipe) => Revision;
  /** Building blocks the process, so a crowd's requests wait here for turns of the event loop, one for each tree. */
  turnFor: (recipe: Recipe) => Promise<void>;
}

interface Built {
  recipe: Recipe;
  states: SourceState[];
  revision?: Revision;
  makeRevision: MakeRevision;
}

/** A waiver names resources and gives reasons, so only those that touch what the viewer sees are kept. */
function revisionOf({ recipe: { options, revision }, states, makeRevision }: Built): Revision {
  const trial = makeRevision(states, options, revision);
  if (!options.waivers?.length) return trial;
  const checkedTrees = [trial.checkedFor(), trial.furthest()];
  const waivers = options.waivers.filter((_, index) =>
    checkedTrees.some((each) => (each.waivers[index]?.unread ?? each.waivers[index]?.findings)?.length),
  );
  return makeRevision(states, { ...options, waivers }, revision);
}

function stateOf({ outline, selection }: Part): SourceState {
  return { ...outline, inventory: { ...outline.inventory, resources: resourcesOf(selection) } };
}

function resourcesIn(states: SourceState[]): number {
  return sumBy(states, ({ inventory }) => inventory.resources.length);
}

/** A rest follows, or watches and access reviews would get no further while a crowd waits. */
async function giveTurn(begin: () => void): Promise<void> {
  await nextTurn();
  const begunAt = performance.now();
  begin();
  await nextTurn();
  await sleep((performance.now() - begunAt) * REST_SHARE);
}

/** The tree that was used longest ago goes first, and is built again when it is asked for. */
export function createTreeBudget(store: Pick<StoreView, 'now'>): TreeBudget {
  const kept = new LRUCache<string, Built>({
    max: TREES_KEPT,
    maxSize: Number.MAX_SAFE_INTEGER,
    sizeCalculation: ({ states }) => Math.max(1, resourcesIn(states)),
    ttl: TREE_IDLE_MS,
    ttlAutopurge: true,
    updateAgeOnGet: true,
  });
  const oneAtATime = pLimit(1);
  const turns = new Map<string, Promise<void>>();

  function admit(recipe: Recipe, before: Built | undefined): Built {
    const whole = store.now();
    // A source that has not changed keeps its inventory, and so its part of the tree.
    const states = recipe.parts.map(
      (part) => before?.states[before.recipe.parts.indexOf(part)] ?? stateOf(part),
    );
    const built = {
      recipe,
      states,
      makeRevision: before?.makeRevision ?? createRevisionMaker(whole.operators),
    };
    kept.set(recipe.key, built);
    const budget = Math.max(LEAST_BUDGET, WHOLE_TREES * resourcesIn(whole.states));
    while (kept.calculatedSize > budget && kept.size > 1) kept.pop();
    return built;
  }

  return {
    build(recipe) {
      const before = kept.get(recipe.key);
      const built = before?.recipe === recipe ? before : admit(recipe, before);
      return (built.revision ??= revisionOf(built));
    },
    async turnFor(recipe) {
      const { key } = recipe;
      if (kept.peek(key)?.recipe === recipe) return;
      const turn =
        turns.get(key) ??
        new Promise<void>((begin) => void oneAtATime(giveTurn, begin)).then(() => void turns.delete(key));
      turns.set(key, turn);
      await turn;
    },
  };
}
