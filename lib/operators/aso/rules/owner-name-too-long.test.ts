import { describe, expect, it } from 'vitest';
import { claimed, findingsOf } from '../../../../test/support/clusters';
import { storageAccount } from '../../../../test/support/fixtures';

const child = (length: number) => storageAccount('files', { owner: { name: 'a'.repeat(length) } });

describe('owner-name-too-long', () => {
  it.each([
    ['64 characters', child(64), 'v2.4.0', 'v2.5.0', 1],
    ['a way that only passes those releases', child(64), 'v2.4.0', 'v2.20.0', 1],
    ['63 characters', child(63), 'v2.4.0', 'v2.5.0', 0],
    ['an object that is claimed already', claimed(child(64)), 'v2.4.0', 'v2.5.0', 0],
    ['a release that cuts the label short', child(64), 'v2.14.0', 'v2.20.0', 0],
    ['a release without the label', child(64), 'v2.3.0', 'v2.4.0', 0],
  ])('checks %s', (_, object, release, target, count) => {
    expect(findingsOf('owner-name-too-long', { release, objects: [object] }, target)).toHaveLength(count);
  });
});
