import { describe, expect, it } from 'vitest';
import { briefGaps, manifestReport } from '../../../../test/support/reports';
import { ofRule, releases, template, templateReport } from '../../../../test/support/template-operator';

describe('kubernetes-floor', () => {
  it.each([
    ['v1.31.9', 'v0.0.8', ['blocker']],
    ['v1.32.4', 'v0.0.8', ['warning']],
    ['v1.33.0', 'v0.0.8', []],
    ['v1.31.9', 'v0.0.7', ['warning']],
    ['v1.31.9', 'v0.0.9', []],
  ])('Kubernetes %s for %s', (kubeVersion, target, severities) => {
    const report = templateReport([], releases('v0.0.7', target), undefined, { kubeVersion });
    expect(ofRule(report, 'kubernetes-floor').map(({ severity }) => severity)).toEqual(severities);
  });

  it('leaves a gap for a cluster that does not say its version', () => {
    expect(briefGaps(templateReport([], {}, undefined, { kubeVersion: undefined }))).toEqual([
      'unreadable Template Operator',
    ]);
  });

  it('applies to manifests only when it is given a version', () => {
    expect(
      [{}, { kubeVersion: 'v1.30.0' }].map((options) => manifestReport(template(''), options).verdict),
    ).toEqual(['ready', 'blocked']);
  });
});
