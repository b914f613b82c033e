import { describe, expect, it } from 'vitest';
import { manifest, resourceGroup } from '../../../test/support/fixtures';
import { brief, briefGaps, liveReport, manifestReport } from '../../../test/support/reports';

const database = manifest('dbformariadb/v1api20180601/Database', 'ledger', { owner: { name: 'server' } });

describe('kind-removed', () => {
  it('blocks at the release that drops the kind, and warns before it', () => {
    expect(brief(manifestReport(database, { target: 'v2.22.0' }))).toEqual([
      'blocker kind-removed v2.22.0 kind',
    ]);
    expect(brief(manifestReport(database))).toEqual(['warning kind-removed v2.22.0 kind']);
  });

  it('stops a live object reconciling, and says what a deletion would reach', () => {
    const { findings } = liveReport(database, { from: 'v2.20.0' });
    expect(findings).toMatchObject([
      { severity: 'blocker', impact: 'reconcile', remedy: expect.stringContaining('data and all') },
    ]);
  });

  it('is silent for a kind that stays, and for one that may be newer than the catalogue', () => {
    const report = manifestReport([resourceGroup(), manifest('entra/v1/Application', 'app')], {
      target: 'v2.22.0',
    });
    expect([brief(report), briefGaps(report)]).toEqual([
      [],
      ['no-schemas v2.22.0', 'unknown-kind Application.entra.azure.com'],
    ]);
  });
});
