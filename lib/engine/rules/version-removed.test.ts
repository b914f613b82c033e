import { describe, expect, it } from 'vitest';
import { inGroup, managedCluster, resourceGroup } from '../../../test/support/fixtures';
import { brief, liveReport, manifestReport } from '../../../test/support/reports';

describe('version-removed', () => {
  it.each([
    ['v1api20231001', 'v2.18.0', ['blocker version-removed v2.18.0 apiVersion']],
    ['v1api20231001', 'v2.17.0', ['warning version-removed v2.18.0 apiVersion']],
    ['v1api20210501', 'v2.15.1', ['warning version-removed v2.16.0 apiVersion']],
    ['v1api20210501', 'v2.16.1', ['blocker version-removed v2.16.0 apiVersion']],
    ['v1api20240901', 'v2.20.0', []],
  ])('a manifest at %s, for %s', (version, target, expected) => {
    expect(brief(manifestReport(managedCluster(version), { target }))).toEqual(expected);
  });

  it('fails only the next apply where ASO rewrites the prefix, then checks the rewritten version', () => {
    const { findings } = liveReport(managedCluster('v1beta20210501'), { from: 'v2.3.0' });
    expect(findings.map(({ release, impact }) => [release, impact])).toEqual([
      ['v2.4.0', 'apply'],
      ['v2.16.0', 'reconcile'],
    ]);
  });

  it('is silent once ASO has rewritten the prefix', () => {
    const report = liveReport(resourceGroup('rg', {}, 'v1beta20200601'), { from: 'v2.7.0' });
    expect([brief(report), report.resources[0].version]).toEqual([[], 'v1api20200601']);
  });

  it.each([
    [
      'the new prefix',
      managedCluster('v1beta20210501'),
      'v2.3.0',
      'v2.4.0',
      /v1api20210501 .*Only the prefix.*v2.16.0 removes that version too/,
    ],
    [
      'one that the installed release serves',
      managedCluster('v1api20231001'),
      'v2.12.0',
      'v2.20.0',
      /v1api20240901 /,
    ],
    [
      'one that outlasts the target',
      managedCluster('v1beta20210501'),
      'v2.16.0',
      'v2.20.0',
      /v1api20240901 .*When: now/,
    ],
    [
      'one that is served before the old one goes',
      inGroup('cache/v1api20230701/RedisEnterprise', 'cache', { sku: { name: 'Enterprise_E10' } }),
      'v2.7.0',
      'v2.21.0',
      /v1api20250401 .*When: from v2.15.0, before v2.21.0/,
    ],
    [
      'the fields that would be lost',
      managedCluster('v1api20210501', { networkProfile: { dockerBridgeCidr: '172.17.0.1/16' } }),
      'v2.15.0',
      'v2.20.0',
      /That version lacks spec.networkProfile.dockerBridgeCidr/,
    ],
    [
      'a field that the new version gains only once the old one is gone',
      managedCluster('v1api20231001', {
        operatorSpec: { configMaps: { principalId: { name: 'ids', key: 'aks' } } },
      }),
      'v2.17.0',
      'v2.20.0',
      /That version lacks spec.operatorSpec.configMaps.principalId/,
    ],
    [
      'a window that opens only once the new version has the fields that are set',
      inGroup('cache/v1api20230701/RedisEnterpriseDatabase', 'db', {
        location: undefined,
        operatorSpec: { secrets: { primaryKey: { name: 'keys', key: 'first' } } },
      }),
      'v2.17.0',
      'v2.21.0',
      /When: from v2.17.0, before v2.21.0/,
    ],
    [
      'the values that must change with it',
      managedCluster('v1api20210501', { sku: { name: 'Basic', tier: 'Paid' } }),
      'v2.15.0',
      'v2.20.0',
      /In the same change: spec.sku.name must be one of .*spec.sku.tier must be one of/,
    ],
    [
      'two commits, the version first',
      managedCluster('v1api20231001'),
      'v2.12.0',
      'v2.20.0',
      /new field in a second commit/,
    ],
  ])('names as the way out %s', (_, object, from, target, remedy) => {
    expect(manifestReport(object, { from, target }).findings[0].remedy).toMatch(remedy);
  });

  it('names a stop in between when no version spans the whole way', () => {
    const [{ remedy }] = manifestReport(managedCluster('v1beta20210501'), { from: 'v2.3.0' }).findings;
    expect(remedy).toMatch(/v1api20210501 .*v2.16.0 removes that version too/);
  });

  it('asks for no second commit where only the prefix changes', () => {
    const [{ remedy }] = manifestReport(resourceGroup('rg', {}, 'v1beta20200601'), {
      from: 'v2.3.0',
    }).findings;
    expect(remedy).toMatch(/Only the prefix differs\. If Helm applies it, [^,]*, [^.]*\.$/);
  });
});
