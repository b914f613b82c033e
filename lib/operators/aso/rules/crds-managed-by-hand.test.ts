import { describe, expect, it } from 'vitest';
import { findingsOf, OPERATOR_NAMESPACE } from '../../../../test/support/clusters';
import { operatorDeployment } from '../../../../test/support/fixtures';

const FROM_CHART = { 'helm.sh/chart': 'azure-service-operator-2.14.0' };

describe('crds-managed-by-hand', () => {
  it.each([
    ['the flag that says so', ['--crd-management=none'], {}, 1],
    ['a chart that passes no pattern', [], FROM_CHART, 1],
    ['a chart that passes an empty pattern', ['--crd-pattern='], FROM_CHART, 0],
    ['the same through Argo CD', [], { 'argocd.argoproj.io/instance': 'aso' }, 1],
    ['plain YAML without a pattern', [], {}, 0],
    ['CAPZ', ['--crd-management=none'], { 'cluster.x-k8s.io/provider': 'infrastructure-azure' }, 0],
  ])('checks %s', (_, args, labels, count) => {
    const deployments = [operatorDeployment(OPERATOR_NAMESPACE, 'aso:v2.14.0', labels, { args })];
    expect(findingsOf('crds-managed-by-hand', { release: 'v2.14.0', deployments })).toHaveLength(count);
  });
});
