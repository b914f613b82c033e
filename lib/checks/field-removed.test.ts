import { describe, expect, it } from 'vitest';
import { inGroup, roleAssignment } from '../../test/support/fixtures';
import { brief, liveReport, manifestReport } from '../../test/support/reports';

const snapshot = (spec = {}) =>
  inGroup('compute/v1api20200930/Snapshot', 'disk', { creationData: { createOption: 'Empty' }, ...spec });

describe('field-removed', () => {
  it.each([
    [{ diskState: 'Attached' }, 'v2.16.0', ['blocker field-removed v2.16.0 spec.diskState']],
    [{ diskState: 'Attached' }, 'v2.15.0', ['warning field-removed v2.16.0 spec.diskState']],
    [{}, 'v2.20.0', []],
  ])('%j, for %s', (spec, target, expected) => {
    expect(brief(manifestReport(snapshot(spec), { target }))).toEqual(expected);
    expect(brief(liveReport(snapshot(spec), { from: 'v2.7.0', target }))).toEqual(expected);
  });

  it('points at the field that takes its place', () => {
    const [{ remedy }] = manifestReport(
      roleAssignment('reader', { name: 'rg' }, { delegatedManagedIdentityResourceId: 'id' }),
    ).findings;
    expect(remedy).toContain('v2.9.0 adds delegatedManagedIdentityResourceReference');
  });
});
