import { describe, expect, it } from 'vitest';
import { checkJson, command } from '../../../test/support/command';
import { managedCluster, resourceGroup } from '../../../test/support/fixtures';
import { checkFiles, fixFiles, yaml } from '../../../test/support/repository';

const GROUP = 'containerservice.azure.com';
const [OLD, NEW] = ['v1api20231001', 'v1api20240901'];
const KIND = 'ManagedCluster';

const holding = (spec: object) => yaml({ apiVersion: 'example.org/v1', kind: 'Box', spec });
const check = (text: string, flags: string[] = []) =>
  checkFiles({ 'rg.yaml': resourceGroup(), 'a.yaml': text }, flags);
const admissionRule = (...apiVersions: string[]) => ({
  apiGroups: [GROUP],
  apiVersions,
  resources: ['managedclusters'],
});

const FORMS: Record<string, (version: string) => object> = {
  'a patch target': (version) => ({ patches: [{ target: { group: GROUP, version, kind: KIND } }] }),
  'a patch target without a group': (version) => ({ patches: [{ target: { version, kind: KIND } }] }),
  'a patch target with a pattern': (version) => ({ target: { version: `${version}.*`, kind: KIND } }),
  'a health check': (version) => ({
    healthChecks: [{ apiVersion: `${GROUP}/${version}`, kind: KIND, name: 'a' }],
  }),
  'an admission rule': (version) => ({ rules: [admissionRule(version)] }),
  "Gatekeeper's applyTo": (version) => ({
    applyTo: [{ groups: [GROUP], versions: [version], kinds: [KIND] }],
  }),
  "Kyverno's kinds": (version) => ({ match: { kinds: ['Pod', `${GROUP}/${version}/${KIND}`] } }),
  "Kyverno's kinds without a group": (version) => ({ match: { kinds: [`${version}/${KIND}`] } }),
  CEL: (version) => ({ expression: `object.apiVersion == '${GROUP}/${version}'` }),
  "a URL's path": (version) => ({ urlPath: `/apis/${GROUP}/${version}/managedclusters` }),
  'an argument of kubectl': (version) => ({ run: `kubectl get managedclusters.${version}.${GROUP} -A` }),
};

describe('version-referenced', () => {
  it.each(Object.entries(FORMS))('warns of %s, unless the version lasts', async (_, form) => {
    const { code, findings, messages } = await check(holding(form(OLD)));
    expect([code, findings]).toEqual([
      0,
      [expect.stringMatching(/^warning version-referenced .* a.yaml:[4-7]$/)],
    ]);
    expect(messages).toContain(`v2.18.0 removes ${GROUP}/${OLD}`);
    expect((await check(holding(form(OLD)), ['--target', '2.17'])).findings).toEqual([]);
    expect((await check(holding(form(NEW)))).findings).toEqual([]);
  });

  it.each([
    `lookup "${GROUP}/${OLD}" "${KIND}" "" ""`,
    `.Capabilities.APIVersions.Has "${GROUP}/${OLD}/${KIND}"`,
  ])('warns of %s in a template', async (action) => {
    expect((await check(`a: 1\n{{- if ${action} }}\nb: 2\n{{- end }}\n`)).findings).toEqual([
      `warning version-referenced ${GROUP}/${OLD}/${KIND} a.yaml:2`,
    ]);
  });

  it.each([
    { rules: [admissionRule(OLD, NEW)] },
    { rules: [admissionRule('*')] },
    { kinds: [OLD, NEW].map((version) => `${GROUP}/${version}/${KIND}`) },
    { target: { group: GROUP, kind: KIND } },
    { target: { group: 'example.org', version: OLD } },
    { target: { group: GROUP, version: '${VERSION}' } },
    {
      clientConfig: { service: { name: 'azureserviceoperator-webhook-service' } },
      rules: [admissionRule(OLD)],
    },
    { note: `We left ${GROUP}/${OLD} behind.` },
  ])('is silent for %j', async (spec) => {
    expect(await check(holding(spec))).toMatchObject({ code: 0, findings: [] });
  });

  it('leaves an object to its own finding', async () => {
    const { findings } = await check(
      holding({ object: managedCluster(OLD), text: yaml(managedCluster(OLD)) }),
    );
    expect(findings.map((finding) => finding.split(' ')[1])).toEqual(['version-removed', 'version-removed']);
  });

  it('is not repeated by fix, where that names the same line', async () => {
    const kustomization = FORMS['a patch target'](OLD);
    const { summary } = await fixFiles({
      'a.yaml': managedCluster(OLD),
      'patches.yaml': kustomization,
    });
    expect(summary.match(/patches.yaml:\d+/g)).toHaveLength(1);
  });

  it('is the same from a snapshot, and is a step of the plan', async () => {
    const input = `${yaml(resourceGroup())}---\n${holding(FORMS['a health check'](OLD))}`;
    const snapshot = (await command(['snapshot', '-'], input)).stdout;
    const { findings } = (await checkJson(['--snapshot', '-'], snapshot)).report;
    expect(findings).toEqual((await checkJson(['-'], input)).report.findings);
    expect(findings[0]).toMatchObject({ rule: 'version-referenced', location: { line: 13 } });
    expect((await command(['plan', '-', '--from', '2.17'], input)).stdout).toContain(
      'silently stop matching',
    );
  });
});
