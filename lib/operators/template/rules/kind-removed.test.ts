import { describe, expect, it } from 'vitest';
import { catalogue } from '../../../../test/support/fixtures';
import { ofRule, template, templateReport } from '../../../../test/support/template-operator';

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
