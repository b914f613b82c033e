import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { covers } from '../../lib/model/release';
import { releasesAfter } from '../../lib/operators/aso/upgrade-path';
import { checkJson } from '../support/command';
import { borrowControlPlane, type ControlPlane } from '../support/control-plane';
import { kindOf, rebuiltCrd, type Crd } from '../support/crds';
import { catalogue, operatorDeployment } from '../support/fixtures';
import { withUsedSchemas } from '../support/light-crds';

const TARGET = 'v2.20.0';

let plane: ControlPlane;
beforeAll(async () => {
  plane = await borrowControlPlane();
});
afterEach(() => plane.removeCrds());
afterAll(() => plane.stop());

const crdAt = (type: string, release: string) => withUsedSchemas(rebuiltCrd(type, release));

async function predicted(type: string, target = TARGET) {
  const { plural, group } = kindOf(type);
  const { report } = await checkJson(['--kubeconfig', plane.kubeconfig(), '--target', target]);
  return report.findings
    .filter(
      ({ rule, severity, message }) =>
        rule === 'stored-version-removed' &&
        severity === 'blocker' &&
        message.includes(` ${plural}.${group}:`),
    )
    .map(({ release }) => release);
}

/** Whether the API server refuses the update for its stored versions. */
async function isRefused(crd: Crd) {
  const error = await plane.admin.replaceCrd(crd).catch((error: Error) => error);
  if (error) expect(error.message).toMatch(/422 .*status\.storedVersions/);
  return error !== undefined;
}

/** What asoctl leaves behind, on a CRD that has no objects. */
async function clean({ metadata, spec }: Crd) {
  const storedVersions = spec.versions.filter(({ storage }) => storage).map(({ name }) => name);
  await plane.admin.request(
    'PATCH',
    `/apis/apiextensions.k8s.io/v1/customresourcedefinitions/${metadata.name}/status`,
    { status: { storedVersions } },
  );
}

describe('stored-version-removed, on CRDs without objects', () => {
  it.each([
    ['containerservice/TrustedAccessRoleBinding', 'v2.7.0', ['v2.9.0', 'v2.18.0']],
    ['containerservice/Fleet', 'v2.15.0', ['v2.17.0']],
    ['containerservice/ManagedCluster', 'v2.10.0', ['v2.18.0']],
    ['containerservice/ManagedCluster', 'v2.15.0', []],
  ])('names exactly the hops at which the update of %s from %s is refused', async (type, from, expected) => {
    let current = crdAt(type, from);
    await plane.admin.installCrds([current]);
    const forecast = await predicted(type);

    const refused = [];
    for (const stop of releasesAfter(from, TARGET, false, catalogue).filter((stop) =>
      catalogue.hasSchemas(stop),
    )) {
      const next = crdAt(type, stop);
      const isPredicted = (await predicted(type, stop)).length > 0;
      expect([stop, await isRefused(next)]).toEqual([stop, isPredicted]);
      if (isPredicted) {
        refused.push(stop);
        await clean(current);
        expect(await predicted(type, stop)).toEqual([]);
        expect(await isRefused(next)).toBe(false);
      }
      current = next;
    }
    expect([forecast, refused]).toEqual([expected, expected]);
  });

  it('foresees on 2.3 that the pattern brings in Fleet, and that 2.17 then fails', async () => {
    const type = 'containerservice/Fleet';
    const deployment = operatorDeployment(
      'default',
      'aso:v2.3.0',
      {},
      { args: ['--crd-pattern=containerservice.azure.com/*'] },
    );
    await plane.admin.installCrds([rebuiltCrd('resources/ResourceGroup', 'v2.3.0')]);
    await plane.admin.create(deployment);
    const forecast = await predicted(type, 'v2.17.0');
    await plane.admin.remove(deployment);

    const [first, ...later] = releasesAfter('v2.3.0', 'v2.17.0', false, catalogue).filter((stop) =>
      covers(kindOf(type).served, stop),
    );
    await plane.admin.installCrds([crdAt(type, first)]);
    let refusedAt;
    for (const stop of later) if (!refusedAt && (await isRefused(crdAt(type, stop)))) refusedAt = stop;
    expect([first, forecast, refusedAt]).toEqual(['v2.4.0', ['v2.17.0'], 'v2.17.0']);
  });
});
