import { describe, expect, it } from 'vitest';
import type { Plan } from '../../model/plan';
import type { StoreView } from '../store';
import { createKeptPlans } from './kept-plans';

/** It has room for ten plans of the usual length, of either sort. */
function smallShelves() {
  const kept = createKeptPlans(1000);
  return function viewer(isWhole = false) {
    const store = {} as StoreView;
    return {
      keep(id: string, characters = 100) {
        const plan = {} as Plan;
        kept.keep(store, { id, revision: '', question: '', madeAt: '', plan, characters, isWhole });
      },
      has: (wanted: string) => kept.find(store, ({ id }) => id === wanted) !== undefined,
    };
  };
}

describe('kept plans', () => {
  it('are the last four of a viewer, however long, and for nobody else', () => {
    const viewer = smallShelves();
    const [ann, ben] = [viewer(), viewer()];
    for (const id of 'abcdae') ann.keep(id, 5000);
    expect([...'abcde'].filter(ann.has)).toEqual([...'acde']);
    expect([...'abcde'].filter(ben.has)).toEqual([]);
  });

  it('do not grow with the number of viewers, and a crowd of teams pushes no whole plan out', () => {
    const viewer = smallShelves();
    const [admin, busy] = [viewer(true), viewer()];
    admin.keep('plan');
    const crowd = Array.from({ length: 100 }, () => viewer());
    busy.keep('plan');
    for (const team of crowd) {
      team.keep('plan');
      expect(busy.has('plan')).toBe(true);
    }
    expect(crowd.filter(({ has }) => has('plan'))).toEqual(crowd.slice(-9));
    expect(admin.has('plan')).toBe(true);
  });
});
