import { describe, expect, it } from 'vitest';
import { findingsOf } from '../../../../test/support/clusters';
import { inGroup, managedCluster, resourceGroup } from '../../../../test/support/fixtures';

const REFUSED = { conditions: [{ type: 'Ready', status: 'False', reason: 'NoRegisteredProviderFound' }] };

describe('azure-retirement', () => {
  it.each([
    ['a retired API', managedCluster('v1api20240402preview'), [['warning', '2026-07-01']]],
    [
      'a retiring service',
      inGroup('cache/v1api20250401/RedisEnterprise', 'cache'),
      [['warning', '2027-03-31']],
    ],
    ['an API that Azure refuses', { ...resourceGroup(), status: REFUSED }, [['warning', 'does not accept']]],
    ['any other preview', inGroup('servicebus/v1api20210101preview/Namespace', 'bus'), [['info', 'preview']]],
    ['a stable API', managedCluster('v1api20240901'), []],
  ])('checks %s', (_, object, expected) => {
    expect(
      findingsOf('azure-retirement', { release: 'v2.17.0', objects: [object] }, 'v2.17.0'),
    ).toMatchObject(
      expected.map(([severity, words]) => ({ severity, message: expect.stringContaining(words) })),
    );
  });
});
