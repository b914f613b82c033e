import { describe, expect, it } from 'vitest';
import { findingsOf } from '../../../test/support/clusters';
import { inGroup, managedCluster, windowsProfile } from '../../../test/support/fixtures';

const RULE = 'status-field-removed';
const AUTOSCALE = inGroup('insights/v1api20221001/AutoscaleSetting', 'scale');

describe('status-field-removed', () => {
  it('is an info, with its note', () => {
    expect(findingsOf(RULE, { release: 'v2.18.0', objects: [AUTOSCALE] }, 'v2.19.0')).toMatchObject([
      {
        severity: 'info',
        release: 'v2.19.0',
        path: 'status.notifications[].webhooks[].serviceUri',
        note: { documented: true },
      },
    ]);
  });

  it.each([
    ['a release that is behind', AUTOSCALE, 'v2.19.0', 'v2.20.0'],
    ['a release beyond the target', AUTOSCALE, 'v2.17.0', 'v2.18.0'],
    [
      'the echo of a field that becomes a secret',
      managedCluster('v1api20231001', windowsProfile()),
      'v2.7.0',
      'v2.8.0',
    ],
  ])('is silent on %s', (_, object, release, target) => {
    expect(findingsOf(RULE, { release, objects: [object] }, target)).toEqual([]);
  });
});
