import { describe, expect, it } from 'vitest';
import { inGroup, manifest, PASSWORD, resourceGroup, storageAccount } from '../../../test/support/fixtures';
import { brief, manifestReport } from '../../../test/support/reports';

const eventHubs = (name: string, spec = {}) => inGroup('eventhub/v1api20211101/Namespace', name, spec);

function credential(issuer: string) {
  const spec = { owner: { name: 'id' }, audiences: ['a'], subject: 's', issuer };
  return manifest('managedidentity/v1api20230131/FederatedIdentityCredential', 'workload', spec);
}

describe('value-rejected', () => {
  it.each([
    [
      'a value that a new pattern refuses',
      credential('no scheme'),
      ['blocker value-rejected v2.15.0 spec.issuer'],
    ],
    ['a value that it accepts', credential('https://issuer.example'), []],
    [
      'the name that azureName defaults to',
      eventHubs('2024-events'),
      ['blocker value-rejected v2.3.0 spec.azureName'],
    ],
    ['such a name beside a fitting azureName', eventHubs('2024-events', { azureName: 'company-hub' }), []],
    ['a name under a limit that no release tightened', storageAccount('with-hyphens'), []],
  ])('checks %s', (_, object, expected) => {
    expect(brief(manifestReport(object))).toEqual(expected);
  });

  it('checks the real value, and shows the masked one', () => {
    const [finding] = manifestReport(credential(`https://user:${PASSWORD}@issuer.example/a b`)).findings;
    expect(finding.evidence).toContain('"https://<masked>@issuer.example/a b"');
  });

  it('never advises renaming what exists', () => {
    expect(manifestReport(eventHubs('2024-events')).findings[0].remedy).toContain(
      'If it exists, do not rename it',
    );
  });

  it('only warns of a limit that is lifted again before the target', () => {
    const group = {
      ...resourceGroup('rg', {}, 'v1beta20200601'),
      spec: { location: 'westeurope', azureName: 'grüppe' },
    };
    const { findings } = manifestReport(group, { from: 'v2.0.0-beta.2', target: 'v2.1.0' });
    expect(findings[0]).toMatchObject({
      rule: 'value-rejected',
      severity: 'warning',
      release: 'v2.0.0-beta.3',
      until: 'v2.0.0',
    });
    expect(brief(manifestReport(group, { target: 'v2.1.0' }), 'value-rejected')).toEqual([]);
  });
});
