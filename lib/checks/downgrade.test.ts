import { describe, expect, it } from 'vitest';
import { findingsOf } from '../../test/support/estates';

describe('downgrade', () => {
  it('blocks, and names what the older release cannot read', () => {
    const crds = { 'dbforpostgresql/FlexibleServer': null, 'resources/ResourceGroup': null };
    expect(findingsOf('downgrade', { release: 'v2.14.0', crds }, 'v2.10.0')).toMatchObject([
      {
        severity: 'blocker',
        evidence: 'v2.10.0 cannot read what is stored for flexibleservers.dbforpostgresql.azure.com.',
      },
    ]);
  });

  it.each([
    ['v2.14.0', 'v2.14.0'],
    ['v2.15.1', 'v2.15.0'],
    ['v2.30.0', undefined],
  ])('is silent on %s for the target %s', (release, target) => {
    expect(findingsOf('downgrade', { release }, target)).toEqual([]);
  });
});
