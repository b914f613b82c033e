import { describe, expect, it } from 'vitest';
import { findingsOf } from '../../../../test/support/clusters';

describe('stop-required', () => {
  it.each([
    ['v2.0.0-beta.2', 'v2.20.0', ['v2.0.0-beta.5', 'CRDs']],
    ['v2.0.0-beta.4', 'v2.0.0', ['v2.0.0-beta.5']],
    ['v2.0.0-beta.5', 'v2.4.0', ['CRDs']],
    ['v2.0.0-beta.5', 'v2.3.0', []],
    ['v2.0.0-beta.2', 'v2.0.0-beta.5', []],
    ['v2.0.0', 'v2.20.0', []],
  ])('from %s to %s', (release, target, subjects) => {
    const findings = findingsOf(
      'stop-required',
      { release, crds: { 'resources/ResourceGroup': null } },
      target,
    );
    expect(findings.map(({ severity, subject }) => [severity, subject])).toEqual(
      subjects.map((subject) => ['blocker', subject]),
    );
  });
});
