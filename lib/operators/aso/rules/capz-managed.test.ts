import { describe, expect, it } from 'vitest';
import { findingsOf, OPERATOR_NAMESPACE } from '../../../../test/support/clusters';
import { operatorDeployment } from '../../../../test/support/fixtures';

describe('capz-managed', () => {
  it.each([
    ['capz-system', {}, 'v2.16.1', ['v2.16.1 comes with CAPZ 1.24.1 or 1.24.2.']],
    [
      'elsewhere',
      { 'cluster.x-k8s.io/provider': 'infrastructure-azure' },
      'v2.14.0',
      [expect.stringMatching(/^No known release of CAPZ/)],
    ],
    [OPERATOR_NAMESPACE, {}, 'v2.16.0', []],
  ])('in %s with %j, for %s', (namespace, labels, target, expected) => {
    const deployments = [operatorDeployment(namespace, 'aso:v2.13.0', labels)];
    expect(
      findingsOf('capz-managed', { release: 'v2.13.0', deployments }, target).map(({ remedy }) => remedy),
    ).toEqual(expected);
  });
});
