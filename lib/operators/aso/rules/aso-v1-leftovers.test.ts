import { describe, expect, it } from 'vitest';
import { findingsOf, inventoryOf } from '../../../../test/support/clusters';
import { operatorDeployment } from '../../../../test/support/fixtures';
import { installationOf } from '../installation';

describe('aso-v1-leftovers', () => {
  it.each([
    [['keyvaults.azure.microsoft.com'], 1],
    [[], 0],
  ])('with %j', (leftovers, count) => {
    expect(findingsOf('aso-v1-leftovers', { release: 'v2.14.0', installation: { leftovers } })).toHaveLength(
      count,
    );
  });

  it("does not take v1's Deployment, which has the same name, for a tenant", () => {
    const deployments = [operatorDeployment('old', 'k8s/azureserviceoperator:1.0.59040')];
    expect(installationOf(inventoryOf({ release: 'v2.14.0', deployments }))!.operators).toEqual([]);
  });
});
