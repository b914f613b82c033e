import { split } from 'shlex';
import { describe, expect, it } from 'vitest';
import { OPERATOR_NAMESPACE, planOf, stepsOf, withMetadata } from '../../../../test/support/clusters';
import { operatorDeployment, resourceGroup, storageAccount } from '../../../../test/support/fixtures';

const PROXY = 'image.kubeRBACProxy=quay.io/brancz/kube-rbac-proxy:v0.13.1';
const WITHDRAWN = 'gcr.io/kubebuilder/kube-rbac-proxy:v0.13.1';

function upgrades(release: string, target: string, { pattern = '', proxy = WITHDRAWN, byHelm = true } = {}) {
  const container = { args: pattern ? [`--crd-pattern=${pattern}`] : [] };
  const plain = operatorDeployment(OPERATOR_NAMESPACE, `aso:${release}`, {}, container);
  const deployment = JSON.parse(JSON.stringify(plain).replace('proxy:v2.99.0', proxy));
  const annotations = byHelm ? { 'meta.helm.sh/release-name': 'aso' } : {};
  const cluster = {
    release,
    objects: [resourceGroup(), storageAccount()],
    deployments: [withMetadata(deployment, { annotations })],
  };
  return stepsOf(planOf(cluster, target))
    .filter(({ action }) => action === 'upgrade')
    .map(({ commands, details }) => ({
      values: split(commands[0] ?? '').filter((_, index, words) => words[index - 1] === '--set-literal'),
      text: details.join(' '),
    }));
}

describe('the helm command', () => {
  it.each([
    [
      'resources.azure.com/*;dbformariadb.azure.com/*;later.azure.com/*',
      ['crdPattern=resources.azure.com/*;later.azure.com/*'],
    ],
    ['dbformariadb.azure.com/Server', ['crdPattern=']],
    ['dbform*', []],
  ])('takes what 2.22 drops out of %s', (pattern, values) => {
    expect(upgrades('v2.20.0', 'v2.22.0', { pattern }).map((step) => step.values)).toEqual([[], values]);
  });

  it('sets the pattern that 2.1 asks for', () => {
    expect(upgrades('v2.0.0', 'v2.2.0').map(({ values }) => values)).toEqual([
      ['crdPattern=resources.azure.com/*;storage.azure.com/*', PROXY],
      [PROXY],
    ]);
  });

  it('replaces the withdrawn image for a stop and for the way back', () => {
    expect(upgrades('v2.5.0', 'v2.8.0').map(({ values, text }) => [values, text.includes(PROXY)])).toEqual([
      [[PROXY], true],
      [[], true],
      [[], false],
    ]);
    expect(upgrades('v2.5.0', 'v2.6.0', { byHelm: false })[0].text).toContain('quay.io/brancz');
  });

  it("leaves the user's own image alone", () => {
    const [{ values, text }] = upgrades('v2.5.0', 'v2.6.0', { proxy: 'mirror.example.com/proxy:1' });
    expect([values, text.includes('proxy')]).toEqual([[], false]);
  });

  it.each([
    ['v2.7.0', 'v2.8.0', 'azureSyncPeriod=never'],
    ['v2.9.0', 'v2.10.0', 'aadPodIdentity.enable=true'],
    ['v2.21.0', 'v2.22.0', 'tlsMinVersion=VersionTLS12'],
  ])("comes with the flag for a value that is the reader's choice, from %s", (release, target, value) => {
    expect(upgrades(release, target)[0].text).toContain(`--set ${value}`);
  });
});
