import { afterEach, expect, it, vi } from 'vitest';
import { heapBytes } from './heap';

const MIB = 2 ** 20;

afterEach(() => void vi.unstubAllEnvs().restoreAllMocks());

it.each([
  ['no container', 0, '--max-old-space-size=300', 300],
  ['the last flag', 2 ** 64, '--max-old-space-size=300 --max_old_space_size=400', 400],
  ['a heap that is too large for its container', 1024 * MIB, '--max-old-space-size=4096', 768],
  ['a small container', 640 * MIB, '--max-old-space-size=4096', 384],
  ['a tiny container', 256 * MIB, '--max-old-space-size=4096', 128],
])('goes by %s', (_, limit, options, expected) => {
  vi.spyOn(process, 'constrainedMemory').mockReturnValue(limit);
  vi.stubEnv('NODE_OPTIONS', options);
  expect(heapBytes() / MIB).toBe(expected);
});
