import { describe, expect, it } from 'vitest';
import { resourceGroup, roleAssignment, SUBSCRIPTION } from '../../../../test/support/fixtures';
import { brief, liveReport } from '../../../../test/support/reports';

const group = { ...resourceGroup(), status: { id: `${SUBSCRIPTION}/resourceGroups/rg` } };

describe('owner-by-arm-id', () => {
  it.each([
    [{ armId: `${SUBSCRIPTION}/resourcegroups/RG` }, ['warning owner-by-arm-id null spec.owner.armId']],
    [{ armId: `${SUBSCRIPTION}/resourceGroups/other` }, []],
    [{ group: 'resources.azure.com', kind: 'ResourceGroup', name: 'rg' }, []],
  ])('owner %j', (owner, expected) => {
    expect(brief(liveReport([group, roleAssignment('reader', owner)], { from: 'v2.7.0' }))).toEqual(expected);
  });
});
