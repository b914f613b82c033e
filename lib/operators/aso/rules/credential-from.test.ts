import { describe, expect, it } from 'vitest';
import { findingsOf } from '../../../../test/support/clusters';
import { resourceGroup } from '../../../../test/support/fixtures';

describe('credential-from', () => {
  it.each([
    ['other/credential', 'v2.1.0', ['blocker']],
    ['other/credential', 'v2.0.0', ['warning']],
    ['credential', 'v2.1.0', []],
  ])('with %s, for %s', (secret, target, expected) => {
    const objects = [
      resourceGroup('rg', { annotations: { 'serviceoperator.azure.com/credential-from': secret } }),
    ];
    expect(
      findingsOf('credential-from', { release: 'v2.0.0', objects }, target).map(({ severity }) => severity),
    ).toEqual(expected);
  });
});
