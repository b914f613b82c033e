import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { HELM } from '../../../../test/support/build-tools';
import { managedCluster, resourceGroup } from '../../../../test/support/fixtures';
import { chartFiles, checkRepository, repositoryOf } from '../../../../test/support/gitops';
import { checkFolder, folderOf, yaml } from '../../../../test/support/repository';

const [OLD, NEW] = ['v1api20231001', 'v1api20240901'];
const GROUP = { 'rg.yaml': yaml(resourceGroup()) };
const BY_VALUE = { ...GROUP, 'aks.yaml': yaml(managedCluster(OLD)).replace(OLD, '{{ .Values.version }}') };
const removedAt = (place: string) => [`blocker version-removed apiVersion ${place}`];

describe('a chart', () => {
  it('is ready with its defaults, where those are fine', async () => {
    const { code, report } = await checkRepository(chartFiles('aks', BY_VALUE, { version: NEW }));
    expect([code, report.resources.length]).toEqual([0, 2]);
  });

  it('has a finding in the template, the defaults, the values file or the flag that sets it', async () => {
    const literal = chartFiles('aks', { ...GROUP, 'aks.yaml': `# One.\n${yaml(managedCluster(OLD))}` });
    expect((await checkRepository(literal)).findings).toEqual(removedAt('aks/templates/aks.yaml:2'));
    const byDefault = chartFiles('aks', BY_VALUE, { size: 1, version: OLD });
    expect((await checkRepository(byDefault)).findings).toEqual(removedAt('aks/values.yaml:2'));

    const folder = repositoryOf({
      ...chartFiles('aks', BY_VALUE, { version: NEW }),
      'prod.yaml': { version: OLD },
    });
    const withFile = await checkFolder(folder, ['--values', path.join(folder, 'prod.yaml')], 'aks');
    expect(withFile.findings).toEqual(removedAt('prod.yaml:1'));
    expect((await checkFolder(folder, ['--set', `version=${OLD}`], 'aks')).findings).toEqual(
      removedAt('--set:1'),
    );
  });

  it('warns of a literal version in a template that its values switch off', async () => {
    const off = `{{- if .Values.enabled }}\n${yaml(managedCluster(OLD))}{{- end }}\n`;
    const { code, findings } = await checkRepository(chartFiles('aks', { ...GROUP, 'aks.yaml': off }));
    expect([code, findings]).toEqual([0, [expect.stringMatching(/^warning .* aks\/templates\/aks.yaml:2$/)]]);
  });

  it("sees the target's API versions in .Capabilities", async () => {
    const has = `.Capabilities.APIVersions.Has "containerservice.azure.com/${NEW}"`;
    const text = yaml(managedCluster(OLD)).replace(OLD, `{{ if ${has} }}${NEW}{{ else }}${OLD}{{ end }}`);
    const versionAt = async (target: string) => {
      const { report } = await checkRepository(chartFiles('aks', { 'aks.yaml': text }), ['--target', target]);
      return JSON.stringify(report.resources).match(/v1api\d+/)![0];
    };
    expect([await versionAt('2.10'), await versionAt('2.20')]).toEqual([OLD, NEW]);
  });

  it('gives the same ids each time, whatever its random functions print', async () => {
    const text = yaml(managedCluster(OLD, {}, 'NAME')).replace('NAME', 'aks-{{ randAlpha 8 | lower }}');
    const folder = repositoryOf(chartFiles('aks', { 'aks.yaml': text }));
    const ids = async () => (await checkFolder(folder)).report.findings.map(({ id }) => id);
    const first = await ids();
    expect(first).not.toEqual([]);
    expect(await ids()).toEqual(first);
  });

  it('that refuses its values says where and why', async () => {
    const text = 'a: {{ required "name the cluster" .Values.name }}';
    const { code, gaps, messages } = await checkRepository(chartFiles('aks', { ...GROUP, 'a.yaml': text }));
    expect([code, gaps]).toEqual([2, ['build-failed aks']]);
    expect(messages).toMatch(/--values.*templates\/a.yaml:1: it says "name the cluster"/);
  });

  it('that fails still has its literal versions checked', async () => {
    const templates = { 'a.yaml': '{{ fail "no" }}', 'aks.yaml': yaml(managedCluster(OLD)) };
    const { findings } = await checkRepository(chartFiles('aks', templates));
    expect(findings).toEqual([expect.stringMatching(/aks\/templates\/aks.yaml:1$/)]);
  });
});

describe('a dependency', () => {
  const dependingOn = (dependency: object, values = {}) =>
    chartFiles('app', GROUP, values, { dependencies: [{ name: 'aks', version: '0.1.0', ...dependency }] });

  it('is read from file://, under its alias', async () => {
    const { findings, report } = await checkRepository({
      ...dependingOn({ repository: 'file://../aks', alias: 'main' }, { main: { version: OLD } }),
      ...chartFiles('aks', { 'aks.yaml': BY_VALUE['aks.yaml'] }, { version: NEW }),
    });
    expect([findings, report.sources.map(({ name }) => name)]).toEqual([
      removedAt('app/values.yaml:2'),
      ['app'],
    ]);
  });

  it('is read from its archive', async () => {
    const folder = repositoryOf(dependingOn({ repository: 'https://charts.example.test' }));
    const source = folderOf(chartFiles('aks', { 'aks.yaml': yaml(managedCluster(OLD)) }));
    execFileSync(HELM!, ['package', path.join(source, 'aks'), '-d', path.join(folder, 'app/charts')]);
    const { findings, gaps } = await checkFolder(folder);
    expect([findings, gaps]).toEqual([removedAt('app/charts/aks-0.1.0.tgz/templates/aks.yaml:1'), []]);
  });

  it('may be a library, whose named template has the finding', async () => {
    const defined = `{{- define "aks" }}\n${yaml(managedCluster(OLD))}{{- end }}\n`;
    const { findings, gaps } = await checkRepository({
      ...dependingOn({ repository: 'file://../aks' }),
      'app/templates/aks.yaml': '{{ include "aks" . }}',
      ...chartFiles('aks', { '_aks.tpl': defined }, {}, { type: 'library' }),
    });
    expect([findings, gaps]).toEqual([removedAt('aks/templates/_aks.tpl:2'), []]);
  });

  it('that is remote is not read, which counts only if the values enable it', async () => {
    const remote = { repository: 'https://charts.example.test', condition: 'aks.enabled' };
    const enabled = await checkRepository(dependingOn(remote, { aks: { enabled: true } }));
    expect([enabled.code, enabled.report.resources.length]).toEqual([2, 1]);
    expect(enabled.gaps).toEqual([expect.stringMatching(/^unread-source https:\/\/charts.example.test/)]);
    expect((await checkRepository(dependingOn(remote, { aks: { enabled: false } }))).code).toBe(0);
  });

  it("that is ASO's own chart gives the installed release", async () => {
    const repository = 'https://raw.githubusercontent.com/Azure/azure-service-operator/main/v2/charts';
    const own = { name: 'azure-service-operator', version: '2.14.0', repository };
    const { code, report } = await checkRepository(dependingOn(own));
    expect(code).toBe(0);
    expect(JSON.stringify(report.sources[0])).toContain('v2.14.0');
  });
});
