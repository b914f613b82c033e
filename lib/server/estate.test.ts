import { afterEach, describe, expect, it, vi } from 'vitest';
import { catalogue } from '../../test/support/fixtures';
import { createInventory } from '../inventory/create';
import { UserError } from '../shared/user-error';
import { createEstate, MAX_AGE_MS } from './estate';

afterEach(() => vi.useRealTimers());

function estateWhoseClusterGoesAway() {
  const identity = { name: 'prod', type: 'cluster' } as const;
  const read = vi.fn().mockRejectedValue(new UserError('connection refused'));
  return {
    read,
    estate: createEstate({
      sources: [{ ...identity, read }],
      inventories: [createInventory(identity)],
      choice: {},
      catalogue,
    }),
  };
}

describe("the dashboard's data", () => {
  it('serves a new target without reading again', async () => {
    const { estate, read } = estateWhoseClusterGoesAway();
    expect(await estate.report({ target: '2.8', refresh: false })).toMatchObject({
      sources: [{ operators: [{ target: 'v2.8.0' }] }],
    });
    expect(read).not.toHaveBeenCalled();
  });

  it('is read again, once for all who ask, when it is old, and stops being ready if that fails', async () => {
    vi.useFakeTimers();
    const { estate, read } = estateWhoseClusterGoesAway();
    vi.advanceTimersByTime(MAX_AGE_MS + 1);
    const [report] = await Promise.all([1, 2, 3].map(() => estate.report({ target: null, refresh: false })));
    expect(report).toMatchObject({ verdict: 'incomplete', gaps: [{ reason: 'unreachable' }] });
    expect(read).toHaveBeenCalledOnce();
  });
});
