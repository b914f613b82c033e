import { describe, expect, it } from 'vitest';
import { inventoryOf } from '../../../test/support/clusters';
import { catalogue, operators } from '../../../test/support/fixtures';
import {
  instance,
  ofRule,
  template,
  templateInventory,
  templateReport,
} from '../../../test/support/template-operator';
import { buildPlan } from '../aso/plan/build';

const OLD = 'containerservice.azure.com/v1api20231001';
const body = (apiVersion: string) =>
  `---\napiVersion: ${apiVersion}\nkind: ManagedCluster\nmetadata:\n  name: {{ .instance.name }}\n`;

describe('version-removed, in a Template', () => {
  it.each([
    [body(OLD), 'v2.20.0', ['blocker']],
    [body(OLD), 'v2.15.0', ['warning']],
    [body('containerservice.azure.com/v1beta20210501'), 'v2.15.0', ['blocker']],
    [`{{ $api := "${OLD}" }}`, 'v2.20.0', ['warning']],
    [body('containerservice.azure.com/v1api20240901'), 'v2.20.0', []],
    [`# was ${OLD}\n{{/*\n${body(OLD)}*/}}`, 'v2.20.0', []],
  ])('%j for %s', (text, target, severities) => {
    const findings = ofRule(templateReport([template(text)], { target }), 'version-removed');
    expect(findings.map(({ severity }) => severity)).toEqual(severities);
  });

  it('names the line and a replacement, warns of pruning, and is planned before its release', () => {
    const [finding] = ofRule(templateReport([template(body(OLD))]), 'version-removed');
    expect(finding).toMatchObject({
      evidence: expect.stringContaining('line 2 of spec.gotemplate'),
      remedy: expect.stringMatching(/Change apiVersion to .*reconcile-policy: skip.*the policy that it had/),
    });
    const { installations } = inventoryOf({ release: 'v2.14.0' });
    const inventory = templateInventory([template(body(OLD))], undefined, { installations });
    const [{ hops }] = buildPlan([inventory], {}, operators).sources;
    expect(hops.find(({ to }) => to === finding.release)?.steps.map(({ title }) => title)).toContain(
      finding.message,
    );
  });

  it("covers an instance's objectFieldRef", () => {
    const valueFrom = { objectFieldRef: { apiVersion: OLD, kind: 'ManagedCluster', jsonPath: '.a' } };
    expect(
      ofRule(templateReport([instance([], { parameters: [{ name: 'a', valueFrom }] })]), 'version-removed'),
    ).toMatchObject([{ severity: 'blocker', path: 'spec.parameters[0].valueFrom.objectFieldRef' }]);
  });

  it('leaves a gap for a version that the catalogue lacks', () => {
    const { gaps } = templateReport([template(body('containerservice.azure.com/v20990101'))]);
    expect(gaps.map(({ reason }) => reason)).toEqual(['unknown-version']);
  });
});

describe('kind-removed, in a Template', () => {
  it.each([
    [true, ['blocker']],
    [false, []],
  ])('a kind that goes: %s', (goes, severities) => {
    const { group, kind, versions, served } = catalogue.kinds.find(
      (each) => (each.served.until !== null) === goes,
    )!;
    const version = [...versions.values()].find((each) => each.served.until === served.until)!;
    const text = `apiVersion: ${group}/${version.name}\nkind: ${kind}\nspec: {}`;
    const report = templateReport([template(text)], { target: served.until ?? undefined });
    expect(ofRule(report, 'kind-removed').map(({ severity }) => severity)).toEqual(severities);
  });
});
