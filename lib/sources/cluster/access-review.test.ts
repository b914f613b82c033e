import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { createAccessReviewer } from './access-review';
import type { Connection } from './connection';

const resolveCredentials = vi.hoisted(() => vi.fn(() => new Promise(() => {})));
vi.mock('./credentials', () => ({ resolveCredentials }));

const who = { name: 'ann', groups: [] };
const what = { group: '*', resource: '*', namespace: null };
const reviewer = () => createAccessReviewer({ server: 'http://127.0.0.1' } as Connection);

describe('an access review', () => {
  it('is not asked once it is unwanted', async () => {
    await expect(reviewer()(who, what, AbortSignal.abort())).rejects.toThrow();
    expect(resolveCredentials).not.toHaveBeenCalled();
  });

  it('fails in time where a credential plugin never answers, and from then on at once', async () => {
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const mayList = reviewer();
    await Promise.all([expect(mayList(who, what)).rejects.toThrow(), vi.advanceTimersByTimeAsync(5000)]);
    await expect(mayList(who, what)).rejects.toThrow('does not answer');
  });
});
