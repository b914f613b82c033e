import { describe, expect, it } from 'vitest';
import {
  applied,
  managedCluster,
  manifest,
  windowsProfile,
  type Manifest,
} from '../../../test/support/fixtures';
import { brief, briefGaps, manifestReport } from '../../../test/support/reports';

const SERVED = 'v1api20210501';

function dumped(object: Manifest, managedFields?: object[]) {
  const metadata = { ...object.metadata, uid: 'u-1', resourceVersion: '7', managedFields };
  return { apiVersion: 'v1', kind: 'List', items: [{ ...object, metadata }] };
}

describe("a dump's served version", () => {
  it.each([
    ['v1api20240901', []],
    ['v1api20231001', ['blocker version-removed v2.18.0 spec.originalVersion']],
  ])('gives way to last-applied or managedFields, which say %s', (version, expected) => {
    const written = managedCluster(version);
    const entry = { apiVersion: written.apiVersion, manager: 'flux', fieldsV1: { 'f:spec': {} } };
    for (const dump of [
      dumped(applied(managedCluster(SERVED), written)),
      dumped(managedCluster(SERVED), [entry]),
    ]) {
      const report = manifestReport(dump, { from: 'v2.15.0' });
      expect([report.resources[0].version, brief(report), report.gaps]).toEqual([version, expected, []]);
    }
  });

  it('is no evidence by itself', () => {
    const report = manifestReport(dumped(managedCluster(SERVED)));
    expect([report.verdict, report.resources[0].version, briefGaps(report)]).toEqual([
      'incomplete',
      null,
      ['unknown-version ManagedCluster default/aks (test.yaml:1)'],
    ]);
  });

  it('still shows the fields that it has a place for', () => {
    const dump = dumped(
      applied(managedCluster(SERVED, windowsProfile()), managedCluster('v1api20231001', windowsProfile())),
    );
    expect(brief(manifestReport(dump, { from: 'v2.7.0', target: 'v2.8.0' }))).toContain(
      'blocker field-retyped v2.8.0 spec.windowsProfile.adminPassword',
    );
  });

  it('does not hide a field that it has no place for', () => {
    const server = (version: string, spec = {}) =>
      manifest(`dbforpostgresql/${version}/FlexibleServer`, 'db', {
        location: 'a',
        owner: { name: 'rg' },
        ...spec,
      });
    const written = server('v20250801', { dataEncryption: { primaryEncryptionKeyStatus: 'Valid' } });
    const report = manifestReport(dumped(applied(server('v1api20210601'), written)), { from: 'v2.17.0' });
    expect(brief(report)).toEqual([
      'blocker field-removed v2.18.0 spec.dataEncryption.primaryEncryptionKeyStatus',
    ]);
  });

  it('is the written one for a kind that has no other', () => {
    const report = manifestReport(
      dumped(manifest('dbforpostgresql/v1/User', 'app', { owner: { name: 'db' } })),
    );
    expect([report.verdict, report.resources[0].version]).toEqual(['ready', 'v1']);
  });
});
