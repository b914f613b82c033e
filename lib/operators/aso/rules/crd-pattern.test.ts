import { describe, expect, it } from 'vitest';
import { findingsOf } from '../../../../test/support/clusters';

describe('crd-pattern', () => {
  it.each([
    ['v2.0.0', [], 'v2.1.0', ['v2.1.0']],
    ['v2.0.0', ['--crd-pattern=*'], 'v2.3.0', []],
    ['v2.3.0', ['--crd-pattern=$(FROM_A_SECRET)'], 'v2.4.0', [null]],
    ['v2.0.0', ['--crd-pattern=storage.azure.com/*'], 'v2.1.0', []],
    ['v2.1.0', [], 'v2.2.0', []],
    ['v2.20.0', ['--crd-pattern=dbformariadb.azure.com/*;storage.azure.com/*'], 'v2.22.0', ['v2.22.0']],
    ['v2.20.0', ['--crd-pattern=dbformariadb.azure.com/*'], 'v2.21.0', []],
    ['v2.20.0', ['--crd-pattern=db*'], 'v2.22.0', []],
  ])('on %s with %j, for %s', (release, args, target, expected) => {
    expect(
      findingsOf('crd-pattern', { release, container: { args } }, target).map((finding) => finding.release),
    ).toEqual(expected);
  });
});
