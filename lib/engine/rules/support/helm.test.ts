import { describe, expect, it } from 'vitest';
import { planOf, stepsOf } from '../../../../test/support/clusters';
import { checkJson } from '../../../../test/support/command';
import { managedCluster, storageAccount } from '../../../../test/support/fixtures';
import { liveReport, manifestReport } from '../../../../test/support/reports';
import { fixFiles, yaml } from '../../../../test/support/repository';
import { ASO_ADVICE } from '../../../operators/aso/advice';
import { helmCaution, SHORT_HELM_CAUTION } from './helm';

const HELM_CAUTION = helmCaution(ASO_ADVICE);
const RELEASE = { 'meta.helm.sh/release-name': 'aks' };
const CHART = { 'helm.sh/chart': 'aks-1.0.0' };
const old = (metadata = {}) => managedCluster('v1api20231001', {}, 'aks', metadata);

describe('a change of apiVersion', () => {
  it.each([
    ['a release', { annotations: RELEASE }, true, true],
    [
      'a release with a leftover of Argo CD',
      { annotations: RELEASE, labels: { 'argocd.argoproj.io/instance': 'aks' } },
      true,
      true,
    ],
    ["a chart's label", { labels: CHART }, true, true],
    ['managed-by', { labels: { 'app.kubernetes.io/managed-by': 'Helm' } }, true, true],
    [
      'a HelmRelease',
      { annotations: RELEASE, labels: { ...CHART, 'helm.toolkit.fluxcd.io/name': 'aks' } },
      false,
      true,
    ],
    ['Argo CD', { labels: CHART, annotations: { 'argocd.argoproj.io/tracking-id': 'aks:x' } }, false, false],
    [
      'a Flux Kustomization',
      { labels: { ...CHART, 'kustomize.toolkit.fluxcd.io/name': 'aks' } },
      false,
      false,
    ],
    ['nothing', {}, false, false],
  ])('under %s', (_, metadata, isCautioned, hasRelease) => {
    const { remedy } = liveReport(old(metadata), { from: 'v2.16.0' }).findings[0];
    const steps = stepsOf(planOf({ release: 'v2.16.0', objects: [old(metadata)] }, 'v2.18.0'));
    const planned = steps.find(({ action }) => action === 'move-version')!.details[1];
    for (const text of [remedy, planned])
      expect([text.startsWith(HELM_CAUTION), text.includes('4.1.0'), text.includes('mapkubeapis')]).toEqual([
        isCautioned,
        isCautioned,
        hasRelease,
      ]);
  });

  it.each([
    ['version-deprecated', storageAccount('files', {}, { labels: CHART })],
    ['azure-retirement', managedCluster('v1api20240402preview', {}, 'aks', { labels: CHART })],
    ['already-invalid', old({ labels: CHART })],
    ['already-invalid', managedCluster('v1beta19990101', {}, 'aks', { labels: CHART })],
  ])('is cautioned by %s', (rule, object) => {
    const { findings } = manifestReport(object, { from: 'v2.18.0', target: 'v2.18.0' });
    expect(findings.find((finding) => finding.rule === rule)!.remedy).toContain(HELM_CAUTION);
  });

  it.each([
    [{}, true],
    [{ labels: { 'kustomize.toolkit.fluxcd.io/name': 'aks' } }, false],
    [{ annotations: { 'argocd.argoproj.io/tracking-id': 'aks:x' } }, false],
  ])('is cautioned briefly in a manifest with %j: %s', (metadata, isCautioned) => {
    const { remedy } = manifestReport(old(metadata), { from: 'v2.16.0' }).findings[0];
    expect(remedy.includes(SHORT_HELM_CAUTION)).toBe(isCautioned);
  });

  it('is cautioned in what helm template prints', async () => {
    const { report } = await checkJson(['-'], `---\n# Source: aks/templates/aks.yaml\n${yaml(old())}`);
    expect(report.findings[0].remedy).toContain(HELM_CAUTION);
  });

  it.each([
    ['aks/templates/aks.yaml', yaml(old())],
    ['aks.yaml', yaml(old()).replace('name: aks', 'name: "{{ .Release.Name }}"')],
    ['aks.yaml', yaml(old())],
  ])('is cautioned first by fix, in %s', async (file, text) => {
    const { preview } = await fixFiles({ [file]: text }, ['--from', '2.16']);
    expect(preview.stdout).toContain('+apiVersion');
    expect(preview.stderr.split('\n')[0]).toContain(HELM_CAUTION);
  });
});
