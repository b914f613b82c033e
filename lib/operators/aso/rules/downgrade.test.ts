import { describe, expect, it } from 'vitest';
import { findingsOf } from '../../../../test/support/clusters';
import { operatorDeployment } from '../../../../test/support/fixtures';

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

  it('blocks a target that would still be older than the CRDs', () => {
    const cluster = {
      release: 'v2.14.0',
      crds: { 'resources/ResourceGroup': null },
      deployments: [operatorDeployment('aso', 'aso:v2.10.0')],
    };
    expect(['v2.12.0', 'v2.14.0'].map((target) => findingsOf('downgrade', cluster, target).length)).toEqual([
      1, 0,
    ]);
  });

  it('blocks the default target too, where only the CRDs are beyond it', () => {
    const cluster = {
      release: 'v2.21.0',
      crds: { 'resources/ResourceGroup': null },
      deployments: [operatorDeployment('aso', 'aso:v2.19.0')],
    };
    expect(findingsOf('downgrade', cluster)).toMatchObject([{ severity: 'blocker', release: 'v2.20.0' }]);
  });
});
