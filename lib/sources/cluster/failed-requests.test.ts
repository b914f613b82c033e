// A real API server cannot be made to fail one request, so these tests script a small one.
import { describe, expect, it } from 'vitest';
import { checkJson, command } from '../../../test/support/command';
import { crdOf, rebuiltCrd } from '../../../test/support/crds';
import {
  applied,
  managedCluster,
  operatorDeployment,
  resourceGroup,
  windowsProfile,
} from '../../../test/support/fixtures';
import { kubeconfigFile } from '../../../test/support/kubeconfig';
import { briefGaps } from '../../../test/support/reports';
import {
  GROUP_CRD,
  listOf,
  refusal,
  scriptedCluster,
  storedGroup,
  type Step,
} from '../../../test/support/scripted-cluster';
import { controller, TEMPLATE_CRDS } from '../../../test/support/template-operator';
import { MUTATING_WEBHOOKS } from '../../operators/aso/keys';

const FLUX = 'kustomize.toolkit.fluxcd.io';
const deployments: Step = (response, request) =>
  listOf([
    request.url!.includes('template') ? controller(':v0.0.8') : operatorDeployment('aso', 'aso:v2.7.0'),
  ])(response, request);

async function check(script: Record<string, Step[]>, ...flags: string[]) {
  const { address } = await scriptedCluster({
    'list customresourcedefinitions': [listOf([GROUP_CRD, ...TEMPLATE_CRDS])],
    'list resourcegroups': [listOf([applied(storedGroup('a'), resourceGroup('a'))])],
    'list deployments': [deployments],
    'list version': [(response) => response.end('{"gitVersion":"v1.34.1"}')],
    ...script,
  });
  const { code, report } = await checkJson(['--kubeconfig', kubeconfigFile({ server: address }), ...flags]);
  return [code, briefGaps(report)];
}

it('calls no release reachable while a kind cannot be listed', async () => {
  const { address } = await scriptedCluster({
    'list deployments': [deployments],
    'list resourcegroups': [refusal(500)],
  });
  const { code, stdout } = await command(['plan', '--kubeconfig', kubeconfigFile({ server: address })]);
  expect([code, stdout]).toEqual([2, expect.stringContaining('Newest release reachable today: unknown.')]);
});

describe('what a check can do without', () => {
  it.each([
    ['namespaces', 'namespaces', []],
    ['default', 'namespace default', ['-n', 'default']],
    [MUTATING_WEBHOOKS, `MutatingWebhookConfiguration ${MUTATING_WEBHOOKS}`, []],
    ['version', '/version', ['--kube-version', '1.34']],
  ])('is no gap when %s is refused, and one when that fails', async (name, subject, flags) => {
    const under = (step: Step) => check({ [`list ${name}`]: [step] }, ...flags);
    for (const status of [403, 404]) expect(await under(refusal(status))).toEqual([0, []]);
    for (const step of [refusal(500), refusal(503), ((response) => response.end('<html>')) as Step])
      expect(await under(step)).toEqual([2, [`unreadable ${subject}`]]);
  });

  it.each(['azure', 'template'])(
    'includes the rest of the Deployments, once one of %s is found',
    async (word) => {
      const acrossTheCluster = (status: number): Step[] => [
        (response, request) =>
          (request.url!.includes(word) && !request.url!.includes('/namespaces/')
            ? refusal(status)
            : deployments)(response, request),
      ];
      expect(await check({ 'list deployments': acrossTheCluster(403) })).toEqual([0, []]);
      expect(await check({ 'list deployments': acrossTheCluster(500) })).toEqual([
        2,
        ['unreadable deployments.apps'],
      ]);
    },
  );

  it('includes the Flux object that manages a resource', async () => {
    const labels = { [`${FLUX}/name`]: 'apps', [`${FLUX}/namespace`]: 'flux-system' };
    const spec = { ...windowsProfile(), originalVersion: 'v1api20231001' };
    const crds = [
      rebuiltCrd('containerservice/ManagedCluster', 'v2.7.0'),
      crdOf(FLUX, 'Kustomization', [['v1', { type: 'object', values: {} }]], 'v1'),
    ];
    const under = (status: number) =>
      check({
        'list customresourcedefinitions': [listOf(crds)],
        'list managedclusters': [listOf([managedCluster('v1api20231001storage', spec, 'aks', { labels })])],
        'list kustomizations': [refusal(status)],
      });
    expect(await under(403)).toEqual([3, []]);
    expect(await under(500)).toEqual([3, [`unreadable kustomizations.${FLUX}`]]);
  });
});
