import { describe, expect, it } from 'vitest';
import { findingsOf, reportOf, type TestCluster } from '../../../../test/support/clusters';
import { kindOf } from '../../../../test/support/crds';
import { managedCluster } from '../../../../test/support/fixtures';
import { briefGaps } from '../../../../test/support/reports';

const RULE = 'stored-version-removed';
const [BINDING, FLEET, CLUSTER] = ['TrustedAccessRoleBinding', 'Fleet', 'ManagedCluster'].map(
  (kind) => `containerservice/${kind}`,
);
const pattern = (text: string) => ({ args: [`--crd-pattern=${text}`] });

describe('stored-version-removed', () => {
  it.each([
    [
      'v2.8.0',
      { [BINDING]: ['v1api20230202previewstorage', 'v1api20231001storage'] },
      'v2.9.0',
      /asoctl v2.11.0 or later while the operator is on v2.8.0;/,
    ],
    [
      'v2.15.0',
      { [FLEET]: null },
      'v2.17.0',
      /^No operator clears it in time.*asoctl v2.17.0 or later while the operator is on v2.16.0;/,
    ],
    [
      'v2.12.0',
      { [CLUSTER]: ['v1api20231001storage', 'v1api20240901storage'] },
      'v2.18.0',
      /^Either wait on v2.17.0 .*asoctl v2.17.0 or later/,
    ],
    [
      'v2.3.0',
      { 'resources/ResourceGroup': ['v1beta20200601storage', 'v1api20200601storage'] },
      'v2.4.0',
      /asoctl v2.4.0 or later while the operator is on v2.3.0;/,
    ],
  ])('blocks on %s with %j, even with no objects', (release, crds, target, remedy) => {
    const { plural, group } = kindOf(Object.keys(crds)[0]);
    expect(findingsOf(RULE, { release, crds }, target)[0]).toMatchObject({
      severity: 'blocker',
      release: target,
      impact: 'operator',
      resource: null,
      message: expect.stringContaining(`${plural}.${group}`),
      remedy: expect.stringMatching(remedy),
    });
  });

  it.each<[string, TestCluster, string, string[]]>([
    [
      'a refusal after the target',
      { release: 'v2.15.0', crds: { [FLEET]: null } },
      'v2.16.0',
      ['warning v2.17.0'],
    ],
    ['a CRD that was cleaned', { release: 'v2.17.0', crds: { [CLUSTER]: null } }, 'v2.20.0', []],
    [
      'a version that a hop will store',
      { release: 'v2.4.0', crds: { [CLUSTER]: [] } },
      'v2.20.0',
      ['blocker v2.18.0'],
    ],
    [
      'two refusals of one CRD',
      { release: 'v2.7.0', crds: { [BINDING]: null } },
      'v2.20.0',
      ['blocker v2.9.0', 'blocker v2.18.0'],
    ],
    [
      'a CRD that the pattern brings in',
      { release: 'v2.3.0', container: pattern('ContainerService.azure.com/Fleet') },
      'v2.17.0',
      ['blocker v2.17.0'],
    ],
    [
      'a pattern in a variable',
      {
        release: 'v2.3.0',
        container: {
          ...pattern('$(CRDS)'),
          env: [{ name: 'CRDS', value: FLEET.replace('/', '.azure.com/') }],
        },
      },
      'v2.17.0',
      ['blocker v2.17.0'],
    ],
    [
      'a pattern for other groups',
      { release: 'v2.3.0', container: pattern('resources.azure.com/*; storage.azure.com/*') },
      'v2.20.0',
      [],
    ],
    [
      'a pattern that the operator does not act on',
      { release: 'v2.4.0', container: { args: ['--crd-pattern=*', '--crd-management=none'] } },
      'v2.20.0',
      [],
    ],
    [
      'a CRD that comes in after its old version',
      { release: 'v2.15.0', container: pattern('containerservice.azure.com/Fleet') },
      'v2.20.0',
      [],
    ],
    [
      'a removal that only notes imply',
      { release: 'v2.20.0', crds: { 'cache/RedisEnterprise': ['v1api20230701storage'] } },
      'v2.21.0',
      ['warning v2.21.0'],
    ],
    [
      'a kind that is dropped with its CRD left in place',
      { release: 'v2.20.0', crds: { 'dbformariadb/Server': null } },
      'v2.22.0',
      [],
    ],
  ])('checks %s', (_, cluster, target, expected) => {
    expect(
      findingsOf(RULE, cluster, target).map(({ severity, release }) => `${severity} ${release}`),
    ).toEqual(expected);
  });

  it('names the objects that hold the automatic migration up', () => {
    const labels = { 'serviceoperator.azure.com/last-reconciled-version': 'v2.17.0' };
    const objects = [
      managedCluster('v1api20240901', {}, 'done', { labels }),
      managedCluster('v1api20240901', {}, 'unclaimed'),
    ];
    const [{ remedy }] = findingsOf(RULE, {
      release: 'v2.17.0',
      objects,
      crds: { [CLUSTER]: ['v1api20231001storage'] },
    });
    expect(remedy).toContain('has not reconciled them: ManagedCluster default/unclaimed.');
  });

  it('does not advise waiting where the CRDs are managed by hand', () => {
    const cluster = {
      release: 'v2.17.0',
      container: { args: ['--crd-management', 'none'] },
      crds: { [CLUSTER]: ['v1api20231001storage'] },
    };
    expect(findingsOf(RULE, cluster)[0].remedy).toMatch(/^No operator clears it/);
  });

  it('explains an operator that is crash-looping on it already', () => {
    const [finding] = findingsOf(
      RULE,
      { release: 'v2.17.0', crds: { [FLEET]: ['v1api20230315previewstorage'] } },
      'v2.17.0',
    );
    expect([finding.severity, finding.remedy]).toEqual([
      'blocker',
      expect.stringContaining('The upgrade to v2.17.0 did not finish'),
    ]);
  });

  it("leaves a stored version that may be a fork's to the gaps", () => {
    const report = reportOf({ release: 'v2.19.0', crds: { [FLEET]: ['v20990101storage'] } });
    expect([report.verdict, briefGaps(report)]).toEqual([
      'incomplete',
      ['unknown-version fleets.containerservice.azure.com v20990101storage'],
    ]);
  });

  it('keeps its id whatever the target', () => {
    const ids = ['v2.16.0', 'v2.20.0'].map(
      (target) => findingsOf(RULE, { release: 'v2.15.0', crds: { [FLEET]: null } }, target)[0].id,
    );
    expect(ids[0]).toBe(ids[1]);
  });
});
