import { randomUUID } from 'node:crypto';
import { releasesOf } from '../catalogue/for-inventory';
import type { Inventory } from '../model/inventory';
import type { UpgradeOptions } from '../model/options';
import type { Release } from '../model/release';
import { memoize, remember } from '../model/util/collections';
import type { AllOperators } from '../operators/operator';
import type { Freshness } from '../sources/watcher';
import { checkTree, type CheckedTree } from '../view/checked-tree';
import { createTreeKeeper } from '../view/revise-tree';
import type { Tree } from '../view/tree';

export interface SourceState {
  inventory: Inventory;
  freshness: Freshness;
}

/** The inventories at one time. What follows from them is worked out when first asked for, and shared by all who ask. */
export interface Revision {
  revision: string;
  operators: AllOperators;
  /** The possible targets, oldest first. */
  releases: Release[];
  states: SourceState[];
  inventories: Inventory[];
  freshnessOf: (source: string) => Freshness;
  /** Without a target, the one that `serve` was given, or else the default. */
  optionsFor: (target?: string) => UpgradeOptions;
  /** Do not keep it across an `await`: a later revision takes over its tree. */
  checkedFor: (target?: string) => CheckedTree;
  /** Under the newest of `releases`. */
  furthest: () => CheckedTree;
  /** The same revision, of one source; undefined if there is none of that name. */
  only: (source: string) => Revision | undefined;
}

export type MakeRevision = (states: SourceState[], options: UpgradeOptions, revision?: string) => Revision;

/** Makes revisions, each of which builds on the work done for the last. */
export function createRevisionMaker(operators: AllOperators): MakeRevision {
  const treeOf = createTreeKeeper(operators);
  return function makeRevision(states, options, revision = randomUUID()): Revision {
    const inventories = states.map(({ inventory }) => inventory);
    const freshness = new Map(states.map((state) => [state.inventory.name, state.freshness]));
    const optionsFor: Revision['optionsFor'] = (target) => ({ ...options, target: target ?? options.target });
    // Another revision may have spent the tree, so the keeper is asked each time.
    const checkedTrees = remember((tree: Tree) =>
      memoize((target?: string) => checkTree(tree, optionsFor(target))),
    );
    const checkedFor: Revision['checkedFor'] = (target) => checkedTrees(treeOf(inventories))(target);
    const parts = memoize((state: SourceState) => makeRevision([state], options, revision));
    const releases = releasesOf(inventories, operators[0].catalogue, options.target ? [options.target] : []);
    const current: Revision = {
      revision,
      operators,
      releases,
      states,
      inventories,
      freshnessOf: (source) => freshness.get(source) ?? { state: 'fixed' },
      optionsFor,
      checkedFor,
      furthest: () => checkedFor(releases.at(-1)?.version),
      only(source) {
        const state = states.find(({ inventory }) => inventory.name === source);
        return state && (states.length > 1 ? parts(state) : current);
      },
    };
    return current;
  };
}
