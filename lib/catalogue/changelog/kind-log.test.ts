import { describe, expect, it } from 'vitest';
import { catalogue, managedCluster, PASSWORD, windowsProfile } from '../../../test/support/fixtures';
import { readManifestResource } from '../../engine/read/read-resource';
import { formatKindChangelog } from '../../output/changelog/kind-markdown';
import { kindChangelog, kindComparison } from './kind-log';
import { findVersionPair } from './lookup';

const aks = catalogue.kind({ group: 'containerservice.azure.com', kind: 'ManagedCluster' })!;

function lineage(group: string, kind: string) {
  const { versions } = kindChangelog(catalogue.kind({ group: `${group}.azure.com`, kind })!, catalogue);
  return versions.map(({ version, comparison }) =>
    comparison ? `${version} ${comparison.isTwin ? '=' : '>'} ${comparison.from.version}` : version,
  );
}

describe("a kind's log", () => {
  it("tells an API's changes at its first name, and calls the other prefixes twins", () => {
    expect(lineage('storage', 'StorageAccount').slice(-8)).toEqual([
      'v20230101 = v1api20230101',
      'v1api20230101 > v1api20220901',
      'v20220901 = v1api20220901',
      'v1api20220901 > v1api20210401',
      'v20210401 = v1api20210401',
      'v1api20210401 = v1beta20210401',
      'v1beta20210401 = v1alpha1api20210401',
      'v1alpha1api20210401',
    ]);
    expect(lineage('dbformysql', 'User')).toEqual(['v1 = v1beta1', 'v1beta1']);
  });

  it('blames a release, not a version, for what it did to every version', () => {
    const entry = kindChangelog(aks, catalogue).versions.find(({ version }) => version === 'v1api20210501')!;
    expect(entry.comparison).toMatchObject({
      from: { release: 'v2.3.0' },
      to: { release: 'v2.3.0' },
      changes: [],
    });
    expect(entry.revisions[0]).toMatchObject({
      release: 'v2.8.0',
      changes: [{ path: 'spec.windowsProfile.adminPassword', change: 'retyped' }],
    });
  });

  it('also compares a stable version that follows a preview with the stable one before', () => {
    const entry = kindChangelog(aks, catalogue).versions.find(({ version }) => version === 'v1api20240901')!;
    expect(entry.comparison?.from.version).toBe('v1api20240402preview');
    expect(entry.stableComparison?.from.version).toBe('v1api20231001');
  });

  it('compares versions that no release serves together, and marks what a resource sets', () => {
    const object = managedCluster('v1beta20210501', windowsProfile());
    const { document } = readManifestResource(
      { ...object },
      { source: 'files', location: { file: 'a', line: 1 } },
      catalogue,
    );
    const pair = findVersionPair(aks, { from: 'v1beta20210501', to: 'v1api20240901' });
    const result = kindComparison(aks, catalogue, { ...pair, document });
    expect([result.from.release, result.to.release]).toEqual(['v2.3.0', 'v2.11.0']);
    expect(result.changes.filter(({ isSet }) => isSet).map(({ path }) => path)).toEqual([
      'spec.windowsProfile.adminPassword',
    ]);
    expect(JSON.stringify(result)).not.toContain(PASSWORD);
  });

  it('is plain data for every kind, without storage versions', () => {
    for (const kind of catalogue.kinds) {
      const log = kindChangelog(kind, catalogue);
      expect(JSON.parse(JSON.stringify(log))).toStrictEqual(log);
      expect(log.versions.filter(({ comparison }) => comparison === null)).toEqual([log.versions.at(-1)]);
      expect(formatKindChangelog(log)).not.toMatch(/^## .*storage$|undefined|\[object/m);
    }
  });
});
