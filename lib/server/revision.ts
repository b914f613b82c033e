import { randomUUID } from 'node:crypto';
import type { Catalogue, Release } from '../catalogue/catalogue';
import { releasesOf } from '../catalogue/for-inventory';
import type { Inventory } from '../model/inventory';
import type { Choice } from '../model/options';
import { memoize, remember } from '../model/util/collections';
import type { Freshness } from '../sources/watcher';
import { judge, type Judgement } from '../view/checked-tree';
import { createTreeKeeper } from '../view/revise-tree';
import type { Tree } from '../view/tree';

export interface Reading {
  inventory: Inventory;
  freshness: Freshness;
}

/** The estate at one time. What follows from it is worked out when first asked for, and shared by all who ask. */
export interface Moment {
  revision: string;
  catalogue: Catalogue;
  /** The possible targets, oldest first. */
  releases: Release[];
  readings: Reading[];
  inventories: Inventory[];
  freshnessOf: (source: string) => Freshness;
  /** Without a target, the one that `serve` was given, or else the default. */
  choiceFor: (target?: string) => Choice;
  /** Do not keep it across an `await`: a later moment takes over its tree. */
  judgementFor: (target?: string) => Judgement;
  /** Under the newest of `releases`. */
  furthest: () => Judgement;
  /** The same moment, of one source; undefined if there is none of that name. */
  only: (source: string) => Moment | undefined;
}

export type MakeMoment = (readings: Reading[], choice: Choice, revision?: string) => Moment;

/** Makes the moments of one estate, each of which builds on the work done for the last. */
export function createMomentMaker(catalogue: Catalogue): MakeMoment {
  const treeOf = createTreeKeeper(catalogue);
  return function makeMoment(readings, choice, revision = randomUUID()): Moment {
    const inventories = readings.map(({ inventory }) => inventory);
    const freshness = new Map(readings.map((reading) => [reading.inventory.name, reading.freshness]));
    const choiceFor: Moment['choiceFor'] = (target) => ({ ...choice, target: target ?? choice.target });
    // Another moment may have spent the tree, so the keeper is asked each time.
    const judgements = remember((tree: Tree) => memoize((target?: string) => judge(tree, choiceFor(target))));
    const judgementFor: Moment['judgementFor'] = (target) => judgements(treeOf(inventories))(target);
    const parts = memoize((reading: Reading) => makeMoment([reading], choice, revision));
    const releases = releasesOf(inventories, catalogue, choice.target ? [choice.target] : []);
    const moment: Moment = {
      revision,
      catalogue,
      releases,
      readings,
      inventories,
      freshnessOf: (source) => freshness.get(source) ?? { state: 'fixed' },
      choiceFor,
      judgementFor,
      furthest: () => judgementFor(releases.at(-1)?.version),
      only(source) {
        const reading = readings.find(({ inventory }) => inventory.name === source);
        return reading && (readings.length > 1 ? parts(reading) : moment);
      },
    };
    return moment;
  };
}
