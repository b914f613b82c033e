import { describe, expect, it } from 'vitest';
import { operatorDeployment, resourceGroup } from '../../../../test/support/fixtures';
import { liveResource } from '../../../../test/support/reports';
import { describeInstallation } from '../installation';
import { readDeployment } from './deployment';
import { versionEvidenceOf } from './version-evidence';

const VERSION = 'app.kubernetes.io/version';

const crd = (labels: Record<string, string>) => ({
  group: 'resources.azure.com',
  labels,
  webhookService: { name: 'webhook', namespace: 'owner' },
});
const deployment = (namespace: string, image: string, labels = {}) =>
  readDeployment(operatorDeployment(namespace, image, labels));

describe('the installed release', () => {
  it.each([
    ['the image tag', [deployment('owner', 'mirror:5000/aso:v2.9.0', { [VERSION]: 'v2.8.0' })], [], 'v2.9.0'],
    [
      "the Deployment's label, under a floating tag",
      [deployment('owner', 'aso:latest', { [VERSION]: 'v2.8.0' })],
      [],
      'v2.8.0',
    ],
    [
      "the label, under a mirror's own tag",
      [deployment('owner', 'aso:2024.06', { [VERSION]: 'v2.8.0' })],
      [],
      'v2.8.0',
    ],
    [
      'the tenant that owns the CRDs',
      [deployment('tenant', 'aso:v2.6.0'), deployment('owner', 'aso:v2.7.0')],
      [crd({})],
      'v2.7.0',
    ],
    [
      'the commonest CRD label',
      [],
      ['v2.6.0', 'v2.7.0', 'v2.7.0'].map((release) => crd({ [VERSION]: release })),
      'v2.7.0',
    ],
    ['the label of 2.0 to 2.2', [], [crd({ 'serviceoperator.azure.com/version': 'v2.1.0' })], 'v2.1.0'],
  ])('is %s', (_, deployments, crds, release) => {
    expect(
      describeInstallation({ deployments, identities: crds, resources: [] }).versionEvidence[0].release,
    ).toBe(release);
  });

  it('is the one that last reconciled the objects, when nothing else can be read', () => {
    const labels = { 'serviceoperator.azure.com/last-reconciled-version': 'v2.16.0' };
    expect(
      versionEvidenceOf([], [], [liveResource(resourceGroup('rg', { labels }), 'v2.16.0')]),
    ).toMatchObject([{ release: 'v2.16.0' }]);
  });
});
