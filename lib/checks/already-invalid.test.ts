import { describe, expect, it } from 'vitest';
import { managedCluster, resourceGroup, storageAccount, windowsProfile } from '../../test/support/fixtures';
import { brief, briefGaps, liveReport, manifestReport } from '../../test/support/reports';

describe('already-invalid', () => {
  it.each([
    ['a misspelt field', storageAccount('files', { acessTier: 'Hot' }), {}, 'spec.acessTier'],
    [
      'a field named like an object method',
      storageAccount('files', { constructor: 'x' }),
      {},
      'spec.constructor',
    ],
    ['a misspelt spec', { ...resourceGroup(), spec: undefined, sepc: {} }, {}, 'sepc'],
    [
      'a value that no release accepts',
      storageAccount('files', { accessTier: 'Tepid' }),
      { from: 'v2.7.0' },
      'spec.accessTier',
    ],
    ['a version that cannot exist', resourceGroup('rg', {}, 'v1api2020'), {}, 'apiVersion'],
    [
      'a version that went before the installed release',
      managedCluster('v1api20231001'),
      { from: 'v2.19.0' },
      'apiVersion',
    ],
    [
      'a version that comes after the target',
      managedCluster('v1api20240901'),
      { target: 'v2.7.0' },
      'apiVersion',
    ],
    [
      'a change that the installed release made',
      managedCluster('v1api20231001', windowsProfile()),
      { from: 'v2.9.0', target: 'v2.10.0' },
      'spec.windowsProfile.adminPassword',
    ],
  ])('blocks, with no release, on %s', (_, object, choice, path) => {
    expect(brief(manifestReport(object, choice), 'already-invalid')).toEqual([
      `blocker already-invalid null ${path}`,
    ]);
  });

  it('finds a live object that an earlier upgrade stranded', () => {
    const { findings } = liveReport(managedCluster('v1api20231001'), { from: 'v2.19.0' });
    expect(findings).toMatchObject([{ rule: 'already-invalid', severity: 'blocker', impact: 'reconcile' }]);
  });

  it('is silent on a live object that only its storage shape makes look incomplete', () => {
    expect(brief(liveReport(storageAccount('files', { sku: undefined }), { from: 'v2.7.0' }))).toEqual([]);
  });

  it('leaves a version that may be newer than the catalogue to the gaps', () => {
    const report = manifestReport(managedCluster('v20260501'));
    expect([report.verdict, briefGaps(report)]).toEqual([
      'incomplete',
      ['unknown-version ManagedCluster.containerservice.azure.com v20260501'],
    ]);
  });

  it('only warns of a field that a release without schemas may have added', () => {
    const report = manifestReport(storageAccount('files', { brandNew: true }), { from: 'v2.21.0' });
    expect([report.verdict, brief(report)]).toEqual([
      'incomplete',
      ['warning already-invalid null spec.brandNew'],
    ]);
  });

  it('warns of the cascade where a stored object is stuck in an old form', () => {
    const report = liveReport(managedCluster('v1api20231001', windowsProfile()), {
      from: 'v2.8.0',
      target: 'v2.10.0',
    });
    expect(report.findings[0].remedy).toContain('also deletes every object that it owns');
  });
});
