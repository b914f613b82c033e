import { expect, it, onTestFinished } from 'vitest';
import type { Report } from '../../lib/model/report';
import { BUNDLES, withGarden } from '../invented-operator';
import { bed, plant } from '../invented-operator/objects';
import { command } from '../support/command';
import { borrowControlPlane } from '../support/control-plane';
import type { Crd } from '../support/crds';
import { brief, named } from '../support/reports';

it("reads an invented operator's release, tree and findings from a real API server", async () => {
  const { admin, kubeconfig, stop } = await borrowControlPlane();
  onTestFinished(stop);
  await admin.installCrds(BUNDLES[0].documents as Crd[]);
  const { metadata } = await admin.create(bed());
  await admin.create(plant('v1beta1', metadata.uid));

  const { code, stdout } = await command(
    ['check', '-o', 'json', '--kubeconfig', kubeconfig()],
    '',
    withGarden,
  );
  const report = JSON.parse(stdout) as Report;
  expect([code, report.sources[0].operators[1]]).toMatchObject([
    3,
    { name: 'garden', installed: 'v1.0.0', target: 'v1.1.0' },
  ]);
  expect(named(report, 'fern').parent).toBe(named(report, 'south').id);
  expect(brief(report).sort()).toEqual([
    'blocker field-removed v1.1.0 spec.heated',
    'blocker value-rejected v1.1.0 spec.soil',
    'blocker version-removed v1.1.0 apiVersion',
  ]);
});
