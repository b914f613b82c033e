import { describe, expect, it } from 'vitest';
import { findingsOf } from '../../../../test/support/clusters';
import { catalogue } from '../../../../test/support/fixtures';
import { webhookCount } from './webhook-size';

describe('webhook-size', () => {
  it("counts the webhooks that upstream's releases have", () => {
    expect([9, 13, 16, 17, 18].map((minor) => webhookCount(catalogue, `v2.${minor}.0`))).toEqual([
      308, 412, 469, 476, 519,
    ]);
  });

  it.each([
    ['v2.13.0', 3200, 'v2.20.0', ['v2.18.0']],
    ['v2.13.0', 3200, 'v2.17.0', []],
    ['v2.13.0', 1600, 'v2.20.0', []],
    ['v2.18.0', 9000, 'v2.20.0', []],
  ])('on %s with a bundle of %i, for %s', (release, caBundleLength, target, expected) => {
    expect(
      findingsOf('webhook-size', { release, installation: { caBundleLength } }, target).map(
        (finding) => finding.release,
      ),
    ).toEqual(expected);
  });
});
