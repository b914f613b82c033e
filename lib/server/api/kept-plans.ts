import { randomUUID } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Plan } from '../../model/plan';
import type { StoreView } from '../store';

const PLANS_EACH = 4;
/** Of JSON. That is about 30 MB of heap, and some 200 teams' plans. */
const SHELF_CHARACTERS = 8_000_000;

export interface MadePlan {
  /** From its content, so that it means the same plan after a restart. */
  id: string;
  revision: string;
  question: string;
  madeAt: string;
  plan: Plan;
  /** The length of its JSON. */
  characters: number;
  /** Whether it was made from all that was read. Only then can it have delete commands. */
  isWhole: boolean;
  isStillAllowed?: () => Promise<boolean>;
}

/** Whoever carries a plan out changes the cluster, and a newer plan lacks the steps that bring deleted objects back. */
export interface KeptPlans {
  find: (store: StoreView, isWanted: (made: Omit<MadePlan, 'plan'>) => boolean) => MadePlan | undefined;
  keep: (store: StoreView, made: MadePlan) => void;
}

type Slip = Omit<MadePlan, 'plan'> & { key: string };

/** Each viewer's last few, as far as there is room for all. However many teams ask, they push no whole plan out. */
export function createKeptPlans(shelfCharacters = SHELF_CHARACTERS): KeptPlans {
  // A slip holds its viewer's store, so it must go with that, and cannot lie on a shelf.
  const slips = new WeakMap<StoreView, Slip[]>();
  const createShelf = (): LRUCache<string, Plan> => new LRUCache({ maxSize: shelfCharacters });
  const [whole, partial] = [createShelf(), createShelf()];
  const shelfOf = ({ isWhole }: Slip): typeof whole => (isWhole ? whole : partial);

  return {
    find(store, isWanted) {
      for (const slip of slips.get(store)?.filter(isWanted) ?? []) {
        const plan = shelfOf(slip).get(slip.key);
        if (plan) return { ...slip, plan };
      }
      return undefined;
    },
    keep(store, { plan, ...made }) {
      const slip = { ...made, key: randomUUID() };
      const earlier = slips.get(store) ?? [];
      const staying = earlier.filter(({ id }) => id !== made.id).slice(0, PLANS_EACH - 1);
      for (const old of earlier) if (!staying.includes(old)) shelfOf(old).delete(old.key);
      // One viewer's plans fit, however long they are.
      const size = Math.min(made.characters, Math.floor(shelfCharacters / PLANS_EACH));
      shelfOf(slip).set(slip.key, plan, { size });
      slips.set(store, [slip, ...staying]);
    },
  };
}
