import { describe, expect, it } from 'vitest';
import { applied, managedCluster } from '../../../../test/support/fixtures';
import { brief, liveReport } from '../../../../test/support/reports';

const current = managedCluster('v1api20240901');

function managedBy(entry: object) {
  const managedFields = [
    {
      manager: 'flux',
      apiVersion: 'containerservice.azure.com/v1api20231001',
      fieldsV1: { 'f:spec': {} },
      ...entry,
    },
  ];
  return managedCluster('v1api20240901', {}, 'aks', { managedFields });
}

describe('version-mismatch', () => {
  it.each([
    [
      'last-applied at a version that goes',
      applied(current, managedCluster('v1api20231001')),
      ['warning version-mismatch v2.18.0 apiVersion'],
    ],
    ['managedFields at one', managedBy({}), ['warning version-mismatch v2.18.0 apiVersion']],
    [
      'last-applied at a version that stays',
      applied(current, managedCluster('v1api20250801')),
      ['info version-mismatch null apiVersion'],
    ],
    ['last-applied at the same version', applied(current), []],
    ["the operator's own writes", managedBy({ manager: 'aso-controller' }), []],
    [
      'a write at a storage version',
      managedBy({ apiVersion: 'containerservice.azure.com/v1api20231001storage' }),
      [],
    ],
    ['a status write', managedBy({ subresource: 'status' }), []],
    ['a write that left the spec alone', managedBy({ fieldsV1: { 'f:metadata': {} } }), []],
  ])('%s', (_, object, expected) => {
    expect(brief(liveReport(object, { from: 'v2.16.0' }))).toEqual(expected);
  });
});
