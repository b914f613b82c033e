import { describe, expect, it } from 'vitest';
import { findingsOf } from '../../../../test/support/clusters';

describe('webhook-unavailable', () => {
  it.each([
    ['missing', ['warning']],
    ['no-endpoints', ['warning']],
    ['foreign-endpoints', ['warning']],
    ['ready', []],
  ] as const)('with a Service that is %s', (state, expected) => {
    const installation = { webhookServices: [{ name: 'webhook', namespace: 'aso', state }] };
    expect(
      findingsOf('webhook-unavailable', { release: 'v2.14.0', installation }).map(({ severity }) => severity),
    ).toEqual(expected);
  });
});
