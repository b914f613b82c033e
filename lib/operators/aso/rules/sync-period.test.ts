import { describe, expect, it } from 'vitest';
import { findingsOf, fromSecret, OPERATOR_NAMESPACE, reportOf } from '../../../../test/support/clusters';

const NAME = 'AZURE_SYNC_PERIOD';

describe('sync-period', () => {
  it('is a manual check with its command, and no gap, where the value is in a Secret', () => {
    const { verdict, findings } = reportOf({ release: 'v2.7.0', container: fromSecret(NAME) }, 'v2.8.0');
    expect([verdict, findings]).toMatchObject([
      'ready',
      [
        {
          rule: 'sync-period',
          severity: 'warning',
          remedy: expect.stringContaining(
            `kubectl --context prod -n ${OPERATOR_NAMESPACE} get secret aso-controller-settings`,
          ),
        },
      ],
    ]);
  });

  it.each([
    ['v2.7.0', { env: [{ name: NAME }] }, 1],
    ['v2.7.0', { envFrom: [{ secretRef: { name: 'settings' } }] }, 1],
    ['v2.7.0', { env: [{ name: NAME, value: '1h' }] }, 0],
    ['v2.7.0', {}, 0],
    ['v2.8.0', fromSecret(NAME), 0],
  ])('on %s with %j', (release, container, count) => {
    expect(findingsOf('sync-period', { release, container })).toHaveLength(count);
  });
});
