import { describe, expect, it } from 'vitest';
import { findingsOf, OPERATOR_NAMESPACE, withMetadata } from '../../../../test/support/clusters';
import { operatorDeployment } from '../../../../test/support/fixtures';

const ROLLING = { type: 'RollingUpdate', rollingUpdate: { maxSurge: '25%' } };

describe('recreate-strategy', () => {
  it.each([
    ['v2.11.0', ROLLING, 'Apply', 'v2.12.0', ['blocker']],
    ['v2.9.0', ROLLING, 'Apply', 'v2.11.0', ['warning']],
    ['v2.11.0', ROLLING, 'Update', 'v2.12.0', []],
    ['v2.11.0', { type: 'Recreate' }, 'Apply', 'v2.12.0', []],
    ['v2.12.0', ROLLING, 'Apply', 'v2.20.0', []],
  ])('on %s with %j, written by %s, for %s', (release, strategy, operation, target, expected) => {
    const base = withMetadata(operatorDeployment(OPERATOR_NAMESPACE, `aso:${release}`), {
      managedFields: [{ operation }],
    });
    const deployments = [{ ...base, spec: { ...base.spec, strategy } }];
    expect(
      findingsOf('recreate-strategy', { release, deployments }, target).map(({ severity }) => severity),
    ).toEqual(expected);
  });

  it('checks a tenant by its own release', () => {
    const tenant = withMetadata(operatorDeployment('tenant', 'aso:v2.7.0'), {
      managedFields: [{ operation: 'Apply' }],
    });
    const deployments = [
      operatorDeployment(OPERATOR_NAMESPACE, 'aso:v2.12.0'),
      { ...tenant, spec: { ...tenant.spec, strategy: ROLLING } },
    ];
    expect(findingsOf('recreate-strategy', { release: 'v2.12.0', deployments })).toMatchObject([
      { severity: 'blocker', subject: 'Deployment in tenant' },
    ]);
  });
});
