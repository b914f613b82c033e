import { marked } from 'marked';
import { describe, expect, it } from 'vitest';
import { command } from '../../test/support/command';
import { managedCluster, PASSWORD, resourceGroup, windowsProfile } from '../../test/support/fixtures';
import type { ArmEntry, KindChangelog } from '../catalogue/changelog/types';

const AKS = 'ManagedCluster.containerservice.azure.com';
const FLUX = 'Microsoft.KubernetesConfiguration/fluxConfigurations';

const changelog = (args: string[], objects: object[] = []) =>
  command(['changelog', ...args], objects.map((object) => JSON.stringify(object)).join('\n---\n'));

describe('changelog', () => {
  it.each([
    AKS,
    AKS.toUpperCase(),
    'managedcluster',
    'managedclusters',
    'managedclusters.containerservice.azure.com',
  ])('knows the kind as %s, and counts nothing without a source', async (name) => {
    const { code, stdout, stderr } = await changelog([name, '-o', 'json']);
    expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
    expect(JSON.parse(stdout)).toMatchObject({ schemaVersion: 1, kind: 'ManagedCluster', usage: null });
  });

  it.each([
    [['ManagedClustr.containerservice.azure.com'], `Did you mean ${AKS}?`],
    [['ManagedCluster.storage.azure.com'], `Did you mean ${AKS}?`],
    [['ManagdCluster'], `Did you mean ${AKS}?`],
    [['Microsoft.KubernetesConfiguration/fluxConfiguration'], `Did you mean ${FLUX}?`],
    [['FlexibleServer'], 'FlexibleServer.dbformysql.azure.com, FlexibleServer.dbforpostgresql.azure.com'],
    [['zzzzzzzzzzzz'], 'Name one as in'],
    [[''], 'Name one as in'],
    [[AKS, '--from-version', 'v1api20231002'], 'Did you mean v1api20231001?'],
    [[AKS, '--to-version', 'v1api20231001storage'], 'has no version'],
    [[AKS, '--to-version', 'v1alpha1api20210501'], 'is the oldest version'],
    [[FLUX, '--to-version', '2023-05-01'], 'not of an ARM type'],
    [[AKS, '--context', ''], 'is empty'],
    [[AKS, '-', '--demo'], 'Choose one source'],
  ])('exits 1 on %j', async (args, cause) => {
    expect(await changelog(args)).toEqual({ code: 1, stdout: '', stderr: expect.stringContaining(cause) });
  });

  it('counts the resources on each version, and prints nothing of them', async () => {
    const objects = [
      managedCluster('v1api20231001', windowsProfile(), 'a'),
      managedCluster('v1api20231001', {}, 'b'),
      managedCluster('v1api20240901', {}, 'c'),
      resourceGroup(),
    ];
    const { stdout } = await changelog([AKS, '-', '-o', 'json'], objects);
    const { usage, versions } = JSON.parse(stdout) as KindChangelog;
    expect(usage).toMatchObject({ total: 3, unplaced: 0, gaps: [] });
    expect(versions.filter(({ resources }) => resources !== 0)).toMatchObject([
      { version: 'v1api20240901', resources: 1 },
      { version: 'v1api20231001', resources: 2 },
    ]);
    expect(stdout).not.toContain(PASSWORD);
    expect((await changelog([AKS, '-'], objects)).stdout).not.toContain('may be short');
  });

  it('says that the counts may be short when something was not checked, whose name stays text', async () => {
    const objects = [managedCluster('v1api20990101'), { ...resourceGroup(), kind: '<img src=x>[a](b)`' }];
    const { code, stdout } = await changelog([AKS, '-'], objects);
    expect(code).toBe(0);
    expect(stdout).toMatch(/1 of them on a storage version or an unknown one[^]*The counts may be short/);
    expect(await marked(stdout)).toContain('&lt;img');
    expect(await marked(stdout)).not.toMatch(/<img|<a /);
  });

  it('compares any two versions, by default up to the newest stable one', async () => {
    const { stdout } = await changelog([
      AKS,
      '--from-version',
      'v1api20210501',
      '--to-version',
      'v1api20230201',
    ]);
    expect(stdout).toMatch(/^# .*: v1api20210501 to v1api20230201\n[^]*## Removed[^]*## Added/);
    const json = await changelog([AKS, '--from-version', 'v1api20210501', '-o', 'json']);
    expect(JSON.parse(json.stdout)).toMatchObject({ schemaVersion: 1, to: { version: 'v1api20250801' } });
  });

  it("lists an ARM type's versions, newest first, with what Microsoft's form hides", async () => {
    const entries = JSON.parse((await changelog([FLUX.toLowerCase(), '-o', 'json'])).stdout) as ArmEntry[];
    const at = (version: string) => entries.find(({ apiVersion }) => apiVersion === version)!;
    expect(entries.at(-1)).toMatchObject({ apiVersion: '2021-11-01-preview', isOldest: true });
    expect(at('2023-05-01').asoVersions).toMatchObject([
      { kind: 'FluxConfiguration', version: 'v1api20230501' },
    ]);
    expect(at('2022-03-01').details).toMatchObject([{ property: 'dependsOn', to: 'string[]' }]);
    expect(entries.flatMap(({ readOnly }) => readOnly)).toHaveLength(10);
    expect((await changelog([FLUX])).stdout).toContain(
      '## 2022-11-01\n\nNo properties added, updated or removed.',
    );
  });

  it("names a version that ASO has and Azure's data lacks", async () => {
    expect((await changelog(['Microsoft.Compute/disks'])).stdout).toContain('lacks 2020-09-30');
    expect((await changelog(['Microsoft.Compute/disks', '-o', 'json'])).stderr).toContain('2020-09-30');
  });
});
