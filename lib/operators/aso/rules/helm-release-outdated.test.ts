import { describe, expect, it } from 'vitest';
import { planOf, stepsOf } from '../../../../test/support/clusters';
import { managedCluster, resourceGroup } from '../../../../test/support/fixtures';
import { brief, liveReport } from '../../../../test/support/reports';

const RULE = 'helm-release-outdated';
const [OLD, NEW] = ['v1api20231001', 'v1api20240901'];
const RELEASE = { annotations: { 'meta.helm.sh/release-name': 'aks' } };
const BLOCKS = [`blocker ${RULE} v2.18.0 apiVersion`];

const write = (manager: string, version: string, operation = 'Update') => ({
  manager,
  operation,
  apiVersion: `containerservice.azure.com/${version}`,
  fieldsV1: { 'f:spec': {} },
});
const aks = (managedFields: object[], marks: object = RELEASE, version = NEW) =>
  managedCluster(version, {}, 'aks', { ...marks, managedFields });
const movedByHand = [write('helm', OLD), write('kubectl-edit', NEW)];

describe(RULE, () => {
  it.each([
    ['moved by hand', aks(movedByHand), BLOCKS],
    ["Helm 4's entry, which would have followed a move", aks([write('helm', OLD, 'Apply')]), BLOCKS],
    [
      'a HelmRelease',
      aks([write('helm-controller', OLD), write('kubectl-edit', NEW)], {
        labels: { 'helm.toolkit.fluxcd.io/name': 'aks' },
      }),
      BLOCKS,
    ],
    ['moved by Helm 3, which left no trace', aks([write('helm', OLD)]), []],
    ['moved by Helm 3 with another change', aks([...movedByHand, write('helm', NEW)]), []],
    ['not moved at all', aks([write('helm', OLD)], RELEASE, OLD), []],
    ['a version that stays', aks([write('helm', 'v1api20250801', 'Apply')]), []],
    [
      'taken over by Argo CD',
      aks(movedByHand, {
        annotations: { ...RELEASE.annotations, 'argocd.argoproj.io/tracking-id': 'aks:x' },
      }),
      [],
    ],
    ['no Helm', aks([write('kubectl', OLD), write('kubectl-edit', NEW)], {}), []],
  ])('%s', (_, object, expected) => {
    expect(brief(liveReport(object, { from: 'v2.16.0' }), RULE)).toEqual(expected);
  });

  it('only warns of a removal beyond the target', () => {
    expect(brief(liveReport(aks(movedByHand), { from: 'v2.16.0', target: 'v2.17.0' }))).toEqual([
      `warning ${RULE} v2.18.0 apiVersion`,
    ]);
  });

  it('knows a beta release by originalVersion, once managedFields are erased', () => {
    const rules = (marks: object) =>
      brief(liveReport(resourceGroup('rg', marks, 'v1beta20200601'), { from: 'v2.4.0' }), RULE);
    expect([rules(RELEASE), rules({})]).toEqual([[`blocker ${RULE} null apiVersion`], []]);
  });

  it('is planned before the removal', () => {
    const plan = planOf({ release: 'v2.16.0', objects: [aks(movedByHand)] }, 'v2.18.0');
    expect(stepsOf(plan).map(({ action }) => action)).toEqual([
      'snapshot',
      'upgrade',
      'verify',
      'fix',
      'snapshot',
      'upgrade',
      'verify',
    ]);
  });
});
