import { describe, expect, it } from 'vitest';
import { managedCluster, windowsProfile } from '../../../test/support/fixtures';
import { brief, manifestReport } from '../../../test/support/reports';

const migrated = managedCluster('v1api20231001', windowsProfile({ name: 'aks', key: 'password' }));

describe('needs-upgrade', () => {
  it.each([
    ['a field in its coming form', migrated, 'v2.8.0', 'spec.windowsProfile.adminPassword'],
    ['a coming version', managedCluster('v1api20240901'), 'v2.11.0', 'apiVersion'],
  ])('warns, and does not block, on %s', (_, object, until, path) => {
    const { verdict, findings } = manifestReport(object, { from: 'v2.7.0', target: 'v2.12.0' });
    expect(verdict).toBe('ready');
    expect(findings[0]).toMatchObject({ rule: 'needs-upgrade', severity: 'warning', until, path });
  });

  it.each([undefined, 'v2.8.0'])('is silent from %s', (from) => {
    expect(brief(manifestReport(migrated, { from }), 'needs-upgrade')).toEqual([]);
  });
});
