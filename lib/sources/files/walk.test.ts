import { describe, expect, it } from 'vitest';
import {
  LAST_APPLIED,
  managedCluster,
  PASSWORD,
  resourceGroup,
  windowsProfile,
} from '../../../test/support/fixtures';
import { manifestReport } from '../../../test/support/reports';
import { checkFiles, yaml } from '../../../test/support/repository';

const old = managedCluster('v1api20231001');
const host = (apiVersion: string, kind: string, spec: object) => ({
  apiVersion,
  kind,
  metadata: { name: 'host' },
  spec,
});
const capz = (resources: object[]) =>
  host('infrastructure.cluster.x-k8s.io/v1beta1', 'AzureASOManagedControlPlane', { resources });
const configMap = (text: string) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name: 'host' },
  data: { text },
});

describe('an embedded object', () => {
  it.each([
    ['CAPZ', capz([old]), 7, 'capz'],
    [
      'kro',
      host('kro.run/v1alpha1', 'ResourceGraphDefinition', { resources: [{ id: 'aks', template: old }] }),
      8,
      'kro',
    ],
    [
      'a generator that keeps the body beside the name',
      host('kyverno.io/v1', 'ClusterPolicy', {
        generate: { apiVersion: old.apiVersion, kind: old.kind, name: 'aks', data: { spec: old.spec } },
      }),
      6,
      'other',
    ],
    ['a host that nobody has heard of', host('example.org/v1', 'Box', { a: [[{ b: old }]] }), 7, 'other'],
    ["a chart's values", { extraObjects: [{ enabled: true, ...old }] }, 2, undefined],
    ['YAML in a string', configMap(`# note\n${yaml(resourceGroup(), old)}`), 16, 'other'],
    ['JSON in a string', configMap(JSON.stringify(old)), 6, 'other'],
    ['a string in a string', configMap(yaml(configMap(yaml(old)))), 13, 'other'],
    [
      'a list in a string, with placeholders',
      configMap(yaml([old]).replace('aks', '{{ .builtin.cluster.name }}')),
      7,
      'other',
    ],
  ])('is checked in %s, with its line and its host', async (_, content, line, tool) => {
    const { report, findings, gaps } = await checkFiles({ 'a.yaml': content });
    expect([findings, gaps]).toEqual([[`blocker version-removed apiVersion a.yaml:${line}`], []]);
    expect(report.resources.find(({ kind }) => kind === 'ManagedCluster')!.producer?.tool).toBe(tool);
  });

  it('may leave out what its host fills in, but not misspell a field or keep a plain secret', async () => {
    const partial = { ...managedCluster('v1api20231001'), spec: { dnsPrefx: 'a' } };
    const windows = managedCluster('v1api20231001', windowsProfile(), 'windows');
    const { findings, report } = await checkFiles({ 'a.yaml': capz([partial, windows]) }, [
      '--target',
      '2.8',
    ]);
    expect(findings).toContain('blocker field-retyped spec.windowsProfile.adminPassword a.yaml:25');
    expect(findings.filter((finding) => /spec\.(dns|location|owner)/.test(finding))).toEqual([
      'blocker already-invalid spec.dnsPrefx a.yaml:13',
    ]);
    expect(JSON.stringify(report)).not.toContain(PASSWORD);
  });

  it('keeps its id when another host is added before its own', async () => {
    const other = { ...capz([old]), metadata: { name: 'other' } };
    const idOf = (content: object[]) =>
      manifestReport(content).resources.find(({ producer }) => producer?.name === 'host')!.id;
    expect(idOf([other, capz([old])])).toBe(idOf([capz([old])]));
  });

  it.each([
    ['a shell script', `kubectl apply -f - <<EOF\n${yaml(old)}EOF\n`, 8],
    ['a template with a loop', `{{- range .pools }}\n${yaml(old)}{{- end }}\n`, 8],
  ])('in %s is checked by its version, and the rest is a gap', async (_, text, line) => {
    expect(await checkFiles({ 'a.yaml': configMap(text) })).toMatchObject({
      findings: [`blocker version-removed apiVersion a.yaml:${line}`],
      gaps: [`embedded-object a.yaml:${line}`],
    });
  });

  it('with a variable for its version is a gap', async () => {
    const vague = { ...old, apiVersion: 'containerservice.azure.com/${VERSION}' };
    const { gaps, findings } = await checkFiles({ 'a.yaml': [resourceGroup(), capz([vague])] });
    expect([gaps, findings]).toEqual([['parse-error a.yaml:15'], []]);
  });

  it('is not a reference, nor the echo of an earlier apply', async () => {
    const echoing = {
      ...host('example.org/v1', 'Box', {
        healthChecks: [{ apiVersion: old.apiVersion, kind: old.kind, name: 'aks' }],
      }),
      metadata: { name: 'host', annotations: { [LAST_APPLIED]: JSON.stringify(capz([old])) } },
      status: { observed: old },
    };
    const { code, report } = await checkFiles({ 'a.yaml': [resourceGroup(), echoing] });
    expect([code, report.resources.length]).toEqual([0, 1]);
  });

  it("is not kro's own schema, though ASO has a kind of its name", async () => {
    const schema = { apiVersion: 'v1alpha1', kind: 'Database', spec: { owner: 'string' } };
    const resources = [{ id: 'rg', template: resourceGroup() }];
    const graph = host('kro.run/v1alpha1', 'ResourceGraphDefinition', { schema, resources });
    expect(await checkFiles({ 'a.yaml': graph })).toMatchObject({ code: 0, gaps: [] });
  });
});
