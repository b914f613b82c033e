import { afterAll, beforeAll, expect, it } from 'vitest';
import { createRevisionMaker } from '../../lib/server/revision';
import { checkJson, command } from '../support/command';
import { borrowControlPlane, type ControlPlane } from '../support/control-plane';
import { crdOf, rebuiltCrd } from '../support/crds';
import { operators, POLICY, resourceGroup, SUBSCRIPTION, type Manifest } from '../support/fixtures';
import { follow, until } from '../support/watching';

const [FLUX, ARGO] = ['kustomize.toolkit.fluxcd.io', 'argoproj.io'];
const RULES = ['fix-not-deployed', 'resource-failing', 'shared-resource'];
const OPEN = { type: 'object', values: {} } as const;

const metadata = { name: 'apps', namespace: 'default' };
const kustomization = { apiVersion: `${FLUX}/v1`, kind: 'Kustomization', metadata, spec: {} };
const application = {
  apiVersion: `${ARGO}/v1alpha1`,
  kind: 'Application',
  metadata,
  spec: { syncPolicy: { automated: {} } },
};
const claims = { 'serviceoperator.azure.com/resource-id': `${SUBSCRIPTION}/resourceGroups/hub` };

/** Written at a version that 2.4 removes. */
function old(name: string, more: object): Manifest {
  const group = resourceGroup(name, more, 'v1api20200601storage');
  return { ...group, spec: { ...group.spec, originalVersion: 'v1beta20200601' } };
}
const byFlux = old('flux', { labels: { [`${FLUX}/name`]: 'apps', [`${FLUX}/namespace`]: 'default' } });
const byArgo = old('argo', { annotations: { [`argocd.${ARGO}/tracking-id`]: 'apps:x' } });
const [first, second] = ['first', 'second'].map((name) => resourceGroup(name, { annotations: claims }));

let plane: ControlPlane;
beforeAll(async () => {
  plane = await borrowControlPlane();
  const { admin } = plane;
  await admin.installOperator();
  await admin.installCrds([
    rebuiltCrd('resources/ResourceGroup', 'v2.3.0'),
    crdOf(FLUX, 'Kustomization', [['v1', OPEN]], 'v1'),
    crdOf(ARGO, 'Application', [['v1alpha1', OPEN]], 'v1alpha1'),
  ]);
  await Promise.all([kustomization, application, byFlux, byArgo, first].map(admin.create));
  await admin.grant('tenant', [{ apiGroups: ['*'], resources: ['*'] }], undefined, ['get', 'list', 'watch']);
  await admin.grant('visitor', [
    { apiGroups: ['resources.azure.com', 'apiextensions.k8s.io'], resources: ['*'] },
  ]);
});
afterAll(() => plane.stop());

it('raises and drops each risk in the dashboard as the cluster changes', async () => {
  const { admin } = plane;
  const watcher = await follow(plane.kubeconfig('tenant'));
  const makeRevision = createRevisionMaker(operators);
  const patch = (object: Manifest, change: object) => admin.request('PATCH', admin.pathOf(object), change);
  const untilRaised = (...expected: string[]) =>
    until(() => {
      const state = { inventory: watcher.inventory()!, freshness: watcher.freshness() };
      const raised = makeRevision([state], { target: 'v2.4.0' })
        .checkedFor()
        .outcomes.flatMap(({ members, summaries }) =>
          summaries
            .filter(({ rule }) => RULES.includes(rule))
            .flatMap(({ rule }) => members.map(({ name }) => `${rule} ${name}`)),
        );
      expect(raised.sort()).toEqual(expected);
    });

  await untilRaised();
  await admin.create(second);
  await untilRaised('shared-resource first', 'shared-resource second');
  await patch(second, { metadata: { annotations: { [POLICY]: 'skip' } } });
  await untilRaised('shared-resource first');
  await admin.remove(second);
  await patch(kustomization, { spec: { suspend: true } });
  await untilRaised('fix-not-deployed flux');
  await patch(kustomization, { spec: { suspend: false } });
  await patch(application, { spec: { syncPolicy: null } });
  const ready = {
    type: 'Ready',
    status: 'False',
    severity: 'Error',
    reason: 'AuthorizationFailed',
    lastTransitionTime: '2026-01-01T00:00:00Z',
  };
  await admin.setStatus(first, { conditions: [ready] });
  await untilRaised('fix-not-deployed argo', 'resource-failing first');

  const snapshot = (await command(['snapshot', '--kubeconfig', plane.kubeconfig('tenant')])).stdout;
  const { findings } = (await checkJson(['--snapshot', '-', '--target', '2.4'], snapshot)).report;
  expect(
    findings
      .map(({ rule }) => rule)
      .filter((rule) => RULES.includes(rule))
      .sort(),
  ).toEqual(RULES.slice(0, 2));
});

it('says so where Flux and Argo CD may not be read', async () => {
  const { report } = await checkJson(['--kubeconfig', plane.kubeconfig('visitor')]);
  expect(report.sources[0].notices).toContainEqual(
    expect.stringContaining('Could not read 2 Flux or Argo CD objects'),
  );
});
