import { describe, expect, it } from 'vitest';
import {
  managedCluster,
  resourceGroup,
  storageAccount,
  windowsProfile,
} from '../../../test/support/fixtures';
import { brief, briefGaps, liveReport, manifestReport } from '../../../test/support/reports';
import { checkFiles } from '../../../test/support/repository';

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
    ['a bad name', resourceGroup('Team_A'), {}, 'metadata.name'],
    ['no name', resourceGroup(''), {}, 'metadata.name'],
    ['a bad namespace', resourceGroup('rg', { namespace: 'a.b' }), {}, 'metadata.namespace'],
    ['a number as a label', resourceGroup('rg', { labels: { tier: 1 } }), {}, 'metadata.labels.tier'],
    ['a misspelt label list', resourceGroup('rg', { lables: {} }), { from: 'v2.21.0' }, 'metadata.lables'],
    ['an old version that was never served', managedCluster('v1api20220101'), {}, 'apiVersion'],
    ['a new name for a removed version', managedCluster('v20231001'), {}, 'apiVersion'],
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
  ])('blocks, with no release, on %s', (_, object, options, path) => {
    expect(brief(manifestReport(object, options), 'already-invalid')).toEqual([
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

  it('leaves a new name for a served version to the gaps', () => {
    expect(manifestReport(managedCluster('v20240901')).verdict).toBe('incomplete');
  });

  it.each(['${NAME}', 'rg-{{ name }}', '$(NAME)'])('is silent on %s in metadata', (text) => {
    const metadata = { namespace: text, labels: { [text]: text }, annotations: text, finalizers: [text] };
    expect(brief(manifestReport(resourceGroup(text, metadata)))).toEqual([]);
  });

  it('is silent on a name that a host sets', async () => {
    const unnamed = { ...resourceGroup(), metadata: undefined };
    const resources = [{ base: unnamed }, { base: resourceGroup('FILLED_IN', { namespace: 'FILLED_IN' }) }];
    const { findings } = await checkFiles({
      'host.yaml': { apiVersion: 'example.com/v1', kind: 'Composition', spec: { resources } },
    });
    expect(findings).toEqual([]);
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
