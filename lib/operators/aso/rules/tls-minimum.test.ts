import { describe, expect, it } from 'vitest';
import { findingsOf, fromSecret } from '../../../../test/support/clusters';

describe('tls-minimum', () => {
  it.each([
    [{}, 'v2.22.0', [0]],
    [fromSecret('TLS_MIN_VERSION'), 'v2.22.0', [1]],
    [{ env: [{ name: 'TLS_MIN_VERSION', value: 'VersionTLS12' }] }, 'v2.22.0', []],
    [{}, 'v2.21.0', []],
  ])('with %j, for %s, has this many commands: %j', (container, target, expected) => {
    expect(
      findingsOf('tls-minimum', { release: 'v2.20.0', container }, target).map(
        ({ commands }) => commands.length,
      ),
    ).toEqual(expected);
  });
});
