import { describe, expect, it } from 'vitest';
import {
  managedCluster,
  manifest,
  resourceGroup,
  storageAccount,
  windowsProfile,
} from '../../../test/support/fixtures';
import { brief, manifestReport } from '../../../test/support/reports';
import { checkFiles, yaml } from '../../../test/support/repository';

const credential = (issuer: string) =>
  manifest('managedidentity/v1api20230131/FederatedIdentityCredential', 'fic', {
    owner: { name: 'id' },
    audiences: ['api'],
    issuer,
  });

describe('value-unverified', () => {
  it.each([
    ['${ISSUER}', 'v2.14.0', ['warning value-unverified v2.15.0 spec.issuer']],
    ['${ISSUER:-not a url}', 'v2.14.0', ['warning value-unverified v2.15.0 spec.issuer']],
    ['${ISSUER}', 'v2.15.0', []],
    ['https://issuer.example', 'v2.14.0', []],
    ['not a url', 'v2.14.0', ['blocker value-rejected v2.15.0 spec.issuer']],
  ])('%s, from %s', (issuer, from, expected) => {
    expect(brief(manifestReport(credential(issuer), { from }))).toEqual(expected);
  });

  it('looks behind a variable that stands for a whole object', () => {
    const cluster = managedCluster('v1api20231001', { windowsProfile: '${PROFILE}' });
    expect(brief(manifestReport(cluster, { from: 'v2.7.0', target: 'v2.8.0' }))).toContain(
      'warning value-unverified v2.8.0 spec.windowsProfile.adminPassword',
    );
  });
});

describe('a variable', () => {
  it.each(['${X}', '${X:-Not_Valid}', '${X:=y}', 'st${X}01', '$(X)', '$REGION', '${schema.spec.x}'])(
    'is never called invalid: %s',
    (variable) => {
      const spec = {
        azureName: variable,
        kind: variable,
        isHnsEnabled: variable,
        tags: variable,
        owner: { name: variable },
      };
      const report = manifestReport(storageAccount(variable, spec, { namespace: variable }));
      expect([report.verdict, brief(report)]).toEqual(['ready', []]);
    },
  );

  it('may be a key, or stand in flow style, and an owner is found by the same spelling', async () => {
    const account = yaml(storageAccount('files', { sku: { '${KEY}': 'x' } })).replace(
      'owner:\n    name: rg',
      'owner: {name: ${RG}}',
    );
    const { code, report } = await checkFiles({ 'a.yaml': account, 'rg.yaml': resourceGroup('${RG}') });
    expect([code, report.resources[1].owner]).toEqual([
      0,
      expect.objectContaining({ state: 'found', name: '${RG}' }),
    ]);
  });

  it('is still no Secret reference where a plain string was wanted before', () => {
    const cluster = managedCluster('v1api20231001', windowsProfile('${PASSWORD}'));
    const blockers = (from: string) =>
      brief(manifestReport(cluster, { from, target: 'v2.10.0' })).filter((finding) =>
        finding.includes('spec.'),
      );
    expect(blockers('v2.7.0')).toEqual(['blocker field-retyped v2.8.0 spec.windowsProfile.adminPassword']);
    expect(blockers('v2.8.0')).toEqual([]);
  });
});
