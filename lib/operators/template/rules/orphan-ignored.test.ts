import { describe, expect, it } from 'vitest';
import { inventoryOf } from '../../../../test/support/clusters';
import {
  managedCluster,
  operators,
  POLICY,
  resourceGroup,
  storageAccount,
} from '../../../../test/support/fixtures';
import { manifestReport } from '../../../../test/support/reports';
import {
  controller,
  GROUP,
  instance,
  ofRule,
  ORPHAN,
  releases,
  renderedBy,
  template,
  templateInventory,
  templateReport,
} from '../../../../test/support/template-operator';
import { buildPlan } from '../../aso/plan/build';

function findings(tag: string, metadata: object = renderedBy('photos', ORPHAN)) {
  const group = resourceGroup('rg', metadata);
  const objects = [template(''), instance([group]), group, storageAccount()];
  return ofRule(templateReport(objects, {}, controller(tag)), 'orphan-ignored');
}

describe('orphan-ignored', () => {
  it.each([':v0.0.6', ':latest'])('warns on %s, and names what would go in Azure', (tag) => {
    expect(findings(tag)).toMatchObject([
      {
        severity: 'warning',
        evidence: expect.stringContaining(
          '2 resources in Azure: ResourceGroup default/rg, StorageAccount default/files',
        ),
      },
    ]);
  });

  it('is planned once, in the words of the report, also for a resource that has to move', () => {
    const cluster = managedCluster('v1api20231001', {}, 'aks', renderedBy('photos', ORPHAN));
    const objects = [template(`${GROUP}/deletion-policy: Orphan`), instance([cluster]), cluster];
    const { installations } = inventoryOf({ release: 'v2.14.0' });
    const inventory = templateInventory(objects, controller(':v0.0.6'), { installations });
    const steps = buildPlan([inventory], {}, operators).sources[0].first.filter(({ title }) =>
      title.includes('Orphan'),
    );
    expect(steps.map(({ details, resources }) => [details[0], resources.length])).toEqual(
      Array(2).fill([expect.stringContaining('1 resource in Azure'), 1]),
    );
  });

  it("allows for ASO's own policy", () => {
    const [{ evidence }] = findings(
      ':v0.0.6',
      renderedBy('photos', { ...ORPHAN, [POLICY]: 'detach-on-delete' }),
    );
    expect(evidence).toContain('No resource that was read would be deleted in Azure');
  });

  it('is silent from 0.0.7, without the annotation, and on what no instance rendered', () => {
    expect([findings(':v0.0.7'), findings(':v0.0.6', renderedBy())]).toEqual([[], []]);
    const stray = templateReport([resourceGroup('rg', { annotations: ORPHAN })], {}, controller(':v0.0.6'));
    expect(ofRule(stray, 'orphan-ignored')).toEqual([]);
  });

  it.each([
    ['', 'v0.0.6', 1],
    ['# ', 'v0.0.6', 0],
    ['', undefined, 0],
  ])("in a Template's text after %j, from %s", (prefix, from, warnings) => {
    const report = manifestReport(template(`${prefix}${GROUP}/deletion-policy: "Orphan"`), releases(from));
    expect(ofRule(report, 'orphan-ignored')).toHaveLength(warnings);
  });
});
