import { describe, expect, it } from 'vitest';
import { managedCluster, resourceGroup, windowsProfile } from '../../../test/support/fixtures';
import { briefGaps, liveReport, manifestReport } from '../../../test/support/reports';

describe('the report', () => {
  it.each([
    [{ from: 'v2.7.0' }, 'v2.20.0', []],
    [{ from: 'v2.15.2' }, 'v2.20.0', []],
    [{ from: 'v2.20.0' }, 'v2.22.0', ['no-schemas v2.22.0']],
    [{ from: 'v2.21.0' }, 'v2.22.0', ['no-schemas v2.21.0', 'no-schemas v2.22.0']],
    [{ from: 'v2.0.0-alpha.6' }, 'v2.20.0', ['no-schemas v2.0.0-alpha.6']],
    [{ from: 'v2.9.0', target: 'v2.8.0' }, 'v2.8.0', ['downgrade v2.8.0']],
  ])('for %j has the target %s and the gaps %j', (options, target, gaps) => {
    const report = manifestReport(resourceGroup(), options);
    expect([report.sources[0].operators[0].target, briefGaps(report)]).toEqual([target, gaps]);
    expect(report.verdict).toBe(gaps.length > 0 ? 'incomplete' : 'ready');
  });

  it('has the fields of the contract, and ids that neither the target nor a later release changes', () => {
    const aks = managedCluster('v1api20231001', windowsProfile());
    const report = liveReport(aks, { from: 'v2.7.0' });
    expect(report).toMatchObject({
      schemaVersion: 1,
      verdict: 'blocked',
      sources: [
        {
          name: 'test',
          verdict: 'blocked',
          operators: [{ name: 'aso', installed: 'v2.7.0', target: 'v2.20.0' }],
        },
      ],
      resources: [
        {
          source: 'test',
          group: 'containerservice.azure.com',
          kind: 'ManagedCluster',
          namespace: 'default',
          name: 'aks',
          version: 'v1api20231001',
          parent: null,
          owner: { state: 'missing' },
          producer: null,
        },
      ],
    });
    expect(report.findings[0]).toMatchObject({
      rule: 'field-retyped',
      release: 'v2.8.0',
      impact: 'reconcile',
      waiver: null,
      source: 'test',
      resource: report.resources[0].id,
    });

    const ids = ({ resources, findings }: typeof report) => [...resources, ...findings].map(({ id }) => id);
    expect(ids(report)).toEqual(['b348884294cf75fb', '2ed7500b290b8cb9', 'f9e0cf8a1ec3c8b6']);
    expect(ids(liveReport(aks, { from: 'v2.7.0', target: 'v2.7.0' }))).toEqual(ids(report));
  });
});
