import { dump } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import { checkJson } from '../../../test/support/command';
import { operators, PASSWORD, resourceGroup } from '../../../test/support/fixtures';
import { briefGaps, manifestInventory, manifestReport } from '../../../test/support/reports';
import {
  branches,
  GROUP,
  instance,
  template,
  templateInventory,
} from '../../../test/support/template-operator';
import { takeSnapshot } from '../../sources/snapshot/write';

describe('reading Templates and instances', () => {
  it("keeps an instance's health and its parameters' names, and no value or message", () => {
    const conditions = [
      { type: 'Synced', status: 'False', reason: 'Frozen' },
      { type: 'Rendered', status: 'False', reason: 'TemplateExecutionFailed', message: PASSWORD },
    ];
    const parameters = [{ name: 'a', value: PASSWORD }];
    const status = { phase: 'Failed', conditions, resolvedParameters: parameters, outputs: { a: PASSWORD } };
    const [resource] = templateInventory([{ ...instance([], { parameters }), status }]).resources;
    expect(resource).toMatchObject({
      health: { state: 'error', reason: 'TemplateExecutionFailed' },
      document: { spec: { parameters: [{ name: 'a', value: '<masked>' }] } },
    });
    expect(JSON.stringify(resource)).not.toContain(PASSWORD);
  });

  it("gives a finding the file's line, and shows the objects in the text under their Template", async () => {
    const body =
      'apiVersion: resources.azure.com/v1beta20200601\nkind: ResourceGroup\nmetadata:\n  name: rg\nspec:\n  location: {{ .parameters.region }}\n';
    const text = [instance(), template(body)]
      .map((object) => dump(object, { skipInvalid: true }))
      .join('---\n');
    const { report } = await checkJson(['-'], text);
    const lineOf = (part: string) => text.split('\n').findIndex((line) => line.includes(part)) + 1;
    expect(branches(report)).toEqual(['bucket', 'bucket > photos', 'bucket > rg']);
    expect(
      report.findings
        .filter(({ path }) => path?.startsWith('spec.gotemplate'))
        .map(({ rule, location }) => [rule, location?.line]),
    ).toEqual([
      ['missing-key', lineOf('.region')],
      ['version-removed', lineOf('v1beta')],
    ]);
  });

  it.each([
    [template('{{ if }}'), 'parse-error'],
    [{ ...template(''), apiVersion: `${GROUP}/v2` }, 'unknown-version'],
    [{ ...template(''), kind: 'Tempalte' }, 'unknown-kind'],
    [{ ...template(''), apiVersion: `${GROUP.toUpperCase()}/v2alpha1` }, 'nothing-read'],
    [{ ...template('{{ .parameters.x }}'), apiVersion: 'template.openshift.io/v1' }, 'nothing-read'],
  ])('has a gap for what it cannot check, case %#', (object, reason) => {
    expect(manifestReport(object).gaps.map((gap) => gap.reason)).toEqual([reason]);
  });

  it('raises the version of only those snapshots that hold one', () => {
    const versionFor = (object: object) => takeSnapshot([manifestInventory(object)], operators).formatVersion;
    expect([resourceGroup(), template('')].map(versionFor)).toEqual([3, 3]);
  });

  it('does not pass over a broken file that holds a Template', async () => {
    const { report } = await checkJson(['-'], `${dump(template('a'))}\t: broken`);
    expect(briefGaps(report)[0]).toMatch(/^parse-error/);
  });
});
