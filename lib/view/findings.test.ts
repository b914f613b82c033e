import { describe, expect, it } from 'vitest';
import { inventoryOf } from '../../test/support/clusters';
import { catalogue, managedCluster, resourceGroup } from '../../test/support/fixtures';
import { fromChart, oldCluster } from '../../test/support/outputs';
import { apiOn } from '../../test/support/views';
import { readDemo } from '../operators/demo';
import { queryString } from './state';
import type { FindingEntry } from './types';

const demo = await apiOn([readDemo(catalogue)]);

describe('the findings page', () => {
  it.each(['rule', 'release', 'producer', 'namespace', 'team'])(
    'by %s has each finding once, and the installation first',
    async (group) => {
      const { findings } = await demo.get('report');
      const items: FindingEntry[] = (await demo.get(`findings?group=${group}&limit=500`)).items;
      const causes = items.flatMap((entry) => ('cause' in entry ? entry.cause : []));
      const own = findings.filter(({ resource }) => resource === null).length;
      expect(items.map((entry) => 'finding' in entry).lastIndexOf(true)).toBe(own - 1);
      expect(causes.reduce((sum, { resources }) => sum + resources, own)).toBe(findings.length);
      for (const { filters, resources } of causes)
        expect((await demo.get(`rows${queryString(filters)}`)).matches).toBe(resources);
    },
  );

  it('shows a chart as one entry, and never lends one resource the remedy of another', async () => {
    const clusters = Array.from({ length: 400 }, (_, index) =>
      oldCluster(`aks-${index}`, fromChart('aks-1.2.3')),
    );
    const odd = managedCluster(
      'v1api20231001',
      { operatorSpec: { configMaps: { principalId: { name: 'ids', key: 'aks' } } } },
      'a-first',
      fromChart('aks-1.3.0'),
    );
    const api = await apiOn([
      inventoryOf({ release: 'v2.17.0', objects: [resourceGroup(), odd, ...clusters] }),
    ]);
    const entries = (await api.get('findings?group=producer&severity=blocker')).items.filter(
      ({ cause }) => cause,
    );
    expect(entries).toMatchObject([
      { group: { title: 'Helm chart aks', counts: { blocker: 401 } }, cause: { resources: 401 } },
    ]);

    const { items, total } = await api.get(`fixes${queryString({ ...entries[0].cause.filters, limit: 10 })}`);
    const { findings } = await api.get('report');
    expect([total, items.map(({ resources }) => resources.length)]).toEqual([401, [9, 1]]);
    for (const { finding, resources } of items)
      for (const { id } of resources)
        expect(findings).toContainEqual(expect.objectContaining({ resource: id, remedy: finding.remedy }));
  });
});

describe('the strip of releases', () => {
  it('counts blockers where they begin, also beyond the target', async () => {
    const { releases, counts } = await demo.get('summary?target=2.7');
    const { findings } = await demo.get('report?target=2.22');
    const expected = findings.filter(({ severity }) => severity === 'blocker').map(({ release }) => release);
    expect(counts.blocker).toBe(0);
    expect(releases.flatMap(({ version, blockers }) => Array(blockers).fill(version)).sort()).toEqual(
      expected.sort(),
    );
  });
});

describe('the catalogue page', () => {
  it("accounts for each of the demo's breaks, and its links select just those", async () => {
    const { items } = await demo.get('catalogue?only=affecting&limit=500');
    const { findings } = await demo.get('report?target=2.22');
    const affecting = items.filter(({ affects }) => affects);
    // A change counts the resources of its own kind, and an old ownerReference is on another.
    const caused = findings.filter(
      ({ resource, release, operator, rule }) =>
        resource && release && !operator && rule !== 'owner-reference-outdated',
    );
    expect(affecting.reduce((sum, { affects }) => sum + affects.resources, 0)).toBe(caused.length);
    for (const { affects, release } of affecting)
      expect((await demo.get(`rows${queryString({ ...affects.filters, target: release })}`)).matches).toBe(
        affects.resources,
      );
  });

  it('is searched by field, and says what upstream left out', async () => {
    const first = async (q: string) => (await demo.get(`catalogue?q=${q}`)).items[0];
    expect(await first('discriminator')).toMatchObject({ note: { category: 'Discriminator' } });
    expect(await first('inlined')).toMatchObject({ note: { category: 'Inlined' } });
    expect(await first('ManagedClusterServicePrincipalProfile.Secret')).toMatchObject({ release: 'v2.2.0' });
    expect(await first('serviceoperator.azure.com/credential-from')).toMatchObject({ release: 'v2.1.0' });
    expect(await first('containerservice.azure.com/v1api20230202preview')).toMatchObject({
      release: 'v2.9.0',
    });
    expect((await demo.get('catalogue?q=SNAPSHOT+diskstate')).items).toMatchObject([
      { release: 'v2.16.0', rule: 'field-removed', note: { documented: false }, affects: { resources: 1 } },
    ]);
    const { items } = await demo.get('catalogue?only=undocumented&release=v2.8.0');
    expect(items.filter(({ text }) => text.includes('adminPassword'))).toEqual([]);
  });

  it('takes a release by its short name', async () => {
    const { items } = await demo.get('catalogue?release=2.18');
    expect(new Set(items.map(({ release }) => release))).toEqual(new Set(['v2.18.0']));
  });

  it('counts what an upcoming retirement affects', async () => {
    const { affects } = (await demo.get('catalogue?q=redis+enterprise')).upcoming[0];
    expect([affects.resources, (await demo.get(`rows${queryString(affects.filters)}`)).matches]).toEqual([
      2, 2,
    ]);
  });
});
