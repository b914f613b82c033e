import { describe, expect, it } from 'vitest';
import { findingsOf, OPERATOR_NAMESPACE } from '../../../../test/support/clusters';
import { operatorDeployment } from '../../../../test/support/fixtures';

/** On the CRDs of v2.7.0. Any further release is a tenant's. */
function check(...releases: string[]) {
  const deployments = releases.map((release, index) =>
    operatorDeployment(index === 0 ? OPERATOR_NAMESPACE : 'tenant', `aso:${release}`),
  );
  return findingsOf('release-skew', {
    release: 'v2.7.0',
    deployments,
    crds: { 'resources/ResourceGroup': null },
  });
}

describe('release-skew', () => {
  it('shows both sides', () => {
    expect(check('v2.8.0')).toMatchObject([
      {
        severity: 'warning',
        impact: null,
        evidence: `v2.8.0 on the image of the Deployment in ${OPERATOR_NAMESPACE}; v2.7.0 on the label of 1 CRD.`,
      },
    ]);
  });

  it.each([[['v2.6.0']], [['v2.7.0', 'v2.6.0']]])(
    'says that an operator behind its CRDs may crash, with %j',
    (releases) => {
      expect(check(...releases)).toMatchObject([
        { impact: 'operator', message: expect.stringContaining('older than its CRDs') },
      ]);
    },
  );

  it.each([[['v2.7.0', 'v2.7.0']], [['v2.7.1']]])('is silent for %j', (releases) => {
    expect(check(...releases)).toEqual([]);
  });
});
