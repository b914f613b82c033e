import { describe, expect, it } from 'vitest';
import { findingsOf } from '../../../../test/support/clusters';
import { catalogue } from '../../../../test/support/fixtures';

describe('operator-change', () => {
  it.each([
    ['v2.6.0', 'v2.7.0', [expect.stringContaining('8443')]],
    ['v2.14.0', 'v2.15.1', [expect.stringContaining('ConfigMaps')]],
    ['v2.15.0', 'v2.16.0', []],
  ])('from %s to %s', (release, target, expected) => {
    expect(findingsOf('operator-change', { release }, target).map(({ message }) => message)).toEqual(
      expected,
    );
  });

  it('reports every note that has advice', () => {
    const advised = catalogue.notes.operator.filter(({ advice }) => advice);
    expect(
      findingsOf('operator-change', { release: 'v2.0.0-beta.5' }, 'v2.22.0').map(({ severity }) => severity),
    ).toEqual(advised.map(() => 'info'));
  });
});
