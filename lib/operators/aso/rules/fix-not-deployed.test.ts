import { describe, expect, it } from 'vitest';
import { application } from '../../../../test/support/argo';
import '../../../../test/support/build-tools';
import { managedCluster } from '../../../../test/support/fixtures';
import { chartFiles, checkRepository, fluxKustomization, helmRelease } from '../../../../test/support/gitops';
import { yaml, type Files } from '../../../../test/support/repository';

const old = managedCluster('v1api20231001');
const suspend = { suspend: true };
const chart = chartFiles('aks', { 'aks.yaml': yaml(old) });
const direct = (deployer: object): Files => ({ 'apps/aks.yaml': old, 'clusters/prod/a.yaml': deployer });
const syncing = (syncPolicy: object) => {
  const own = application('apps', { path: 'apps' });
  return direct({ ...own, spec: { ...own.spec, syncPolicy } });
};
const outer = { 'clusters/prod/a.yaml': fluxKustomization('outer', './middle', suspend) };

describe('fix-not-deployed, in what is built', () => {
  it.each<[string, Files, string[], string?]>([
    [
      'a suspended Kustomization',
      direct(fluxKustomization('apps', './apps', suspend)),
      ['Kustomization flux-system/apps is suspended'],
    ],
    [
      'a suspended HelmRelease',
      { ...chart, 'clusters/prod/a.yaml': helmRelease('aks', './aks', suspend) },
      ['HelmRelease flux-system/aks is suspended'],
    ],
    [
      'a HelmRelease in a suspended Kustomization',
      { ...chart, ...outer, 'middle/a.yaml': helmRelease('aks', './aks') },
      ['flux-system/outer is suspended'],
    ],
    ['an Application without automated sync', syncing({}), ['Application argocd/apps does not sync']],
    [
      'an Application whose automated sync is off',
      syncing({ automated: { enabled: false } }),
      ['does not sync'],
    ],
    ['an Application that syncs', syncing({ automated: {} }), []],
    ['a Kustomization that runs', direct(fluxKustomization('apps', './apps', { suspend: false })), []],
    [
      'one that runs in a suspended one',
      { 'apps/aks.yaml': old, ...outer, 'middle/a.yaml': fluxKustomization('apps', './apps') },
      [],
    ],
    [
      'a suspended one with no fix due by the target',
      direct(fluxKustomization('apps', './apps', suspend)),
      [],
      '2.17',
    ],
  ])('checks %s', async (_, files, words, target = '2.18') => {
    const { report } = await checkRepository(files, ['--from', '2.16', '--target', target]);
    expect(report.resources).toHaveLength(1);
    expect(report.findings.filter(({ rule }) => rule === 'fix-not-deployed')).toMatchObject(
      words.map((own) => ({ severity: 'warning', message: expect.stringContaining(own) })),
    );
  });
});
