import { describe, expect, it } from 'vitest';
import { inGroup, managedCluster, manifest, windowsProfile } from '../../../test/support/fixtures';
import { brief, liveReport, manifestReport } from '../../../test/support/reports';

function scaleSet(protectedSettings: object) {
  const virtualMachineProfile = {
    extensionProfile: { extensions: [{ name: 'first' }, { protectedSettings }] },
  };
  return inGroup('compute/v1api20220301/VirtualMachineScaleSet', 'nodes', { virtualMachineProfile });
}

describe('field-retyped', () => {
  it.each([
    [
      'a string that becomes a reference',
      managedCluster('v1api20231001', windowsProfile()),
      'v2.8.0',
      'spec.windowsProfile.adminPassword',
    ],
    [
      'a map that becomes one, once',
      scaleSet({ a: 1, b: 2 }),
      'v2.6.0',
      'spec.virtualMachineProfile.extensionProfile.extensions[1].protectedSettings',
    ],
    [
      'a change known by notes alone',
      managedCluster('v1api20240901', { aadProfile: { serverAppSecret: 'x' } }),
      'v2.21.0',
      'spec.aadProfile.serverAppSecret',
    ],
  ])('blocks on %s', (_, object, target, path) => {
    expect(brief(manifestReport(object, { target })).filter((line) => line.startsWith('blocker'))).toEqual([
      `blocker field-retyped ${target} ${path}`,
    ]);
  });

  it.each([
    ['the field is not set', managedCluster('v1api20231001', { windowsProfile: { adminUsername: 'a' } })],
    ['the field is null', managedCluster('v1api20231001', windowsProfile(null))],
    [
      'it has the new form',
      managedCluster('v1api20231001', windowsProfile({ name: 'aks', key: 'password' })),
    ],
    ['the map is a reference already', scaleSet({ name: 'settings' })],
  ])('is silent when %s', (_, object) => {
    expect(
      brief(manifestReport(object, { target: 'v2.17.0' })).filter(
        (line) => !/version-removed|explicit-null/.test(line),
      ),
    ).toEqual([]);
  });

  it('warns of everything that a deletion would reach', () => {
    const pool = manifest('containerservice/v1api20231001/ManagedClustersAgentPool', 'pool', {
      owner: { name: 'aks' },
    });
    const [finding] = liveReport([managedCluster('v1api20231001', windowsProfile()), pool], {
      from: 'v2.7.0',
    }).findings;
    expect(finding).toMatchObject({ rule: 'field-retyped', impact: 'reconcile' });
    expect(finding.remedy).toMatch(/Do not delete.*1 resource under it.*this object and every one of those/);
  });
});
