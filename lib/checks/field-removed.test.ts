import { describe, expect, it } from 'vitest';
import { inGroup } from '../../test/support/fixtures';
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

  it('points at a field that appears in its place, where no note names one', () => {
    const backupPolicy = { continuousModeBackupPolicy: { type: 'Continuous' } };
    const account = inGroup('documentdb/v1beta20210515/DatabaseAccount', 'db', { backupPolicy });
    const { findings } = manifestReport(account, { from: 'v2.0.0-beta.3', target: 'v2.0.0-beta.4' });
    expect(findings.find(({ rule }) => rule === 'field-removed')!.remedy).toContain(
      'v2.0.0-beta.4 adds continuous, periodic',
    );
  });
});
