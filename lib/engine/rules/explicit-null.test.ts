import { describe, expect, it } from 'vitest';
import { managedCluster, manifest, resourceGroup, storageAccount } from '../../../test/support/fixtures';
import { brief, liveReport, manifestReport } from '../../../test/support/reports';
import { checkFiles } from '../../../test/support/repository';

const UPGRADE = { from: 'v2.17.0', target: 'v2.18.0' };

describe('explicit-null', () => {
  it.each([
    [{ dnsPrefix: null }, 'spec.dnsPrefix'],
    [{ tags: null }, 'spec.tags'],
    [{ tags: { team: null } }, 'spec.tags.team'],
    [{ agentPoolProfiles: [{ name: 'pool', count: null }] }, 'spec.agentPoolProfiles[0].count'],
  ])('warns of %j', (spec, path) => {
    const report = manifestReport(managedCluster('v1api20240901', spec), UPGRADE);
    expect([report.verdict, brief(report)]).toEqual(['ready', [`warning explicit-null null ${path}`]]);
  });

  it('leaves a required field to the blocker', () => {
    expect(brief(manifestReport(storageAccount('files', { sku: null }), UPGRADE))).toEqual([
      'blocker already-invalid null spec.sku',
    ]);
  });

  it('is silent on metadata and on the status', () => {
    const object = { ...resourceGroup('rg', { creationTimestamp: null, labels: null }), status: null };
    expect(brief(manifestReport(object, UPGRADE))).toEqual([]);
  });

  it('is silent on a live object', () => {
    expect(brief(liveReport(storageAccount('files', { tags: null }), UPGRADE))).toEqual([]);
  });

  it('is silent on a Kustomize patch, where a null deletes', async () => {
    const { findings } = await checkFiles({
      'base.yaml': [resourceGroup(), storageAccount()],
      'p.yaml': manifest('storage/v1api20230101/StorageAccount', 'files', { accessTier: null }),
    });
    expect(findings).toEqual([]);
  });
});
