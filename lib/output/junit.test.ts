import { describe, expect, it } from 'vitest';
import { resourceGroup } from '../../test/support/fixtures';
import { oldCluster, WAIVERS, xmlElements } from '../../test/support/outputs';
import { manifestReport } from '../../test/support/reports';
import { withGate } from '../engine/report/gate';
import type { Report } from '../model/report';
import { formatJunit } from './junit';
import { textOf } from './pieces';

const blocked = manifestReport(oldCluster(), { target: 'v2.20.0' });
const warned = manifestReport(oldCluster(), { target: 'v2.17.0' });
const waived = manifestReport(oldCluster(), { target: 'v2.20.0', waivers: WAIVERS.slice(0, 1) });
const withGap = manifestReport(resourceGroup(), { target: 'v2.21.0' });

describe('junit', () => {
  it.each<[string, Report, number[]]>([
    ['a clean run', manifestReport(resourceGroup(), { target: 'v2.17.0' }), [0, 0, 0]],
    ['a blocker', blocked, [1, 0, 0]],
    ['a warning', warned, [0, 0, 0]],
    ['a warning with --fail-on', withGate(warned, 'warning'), [1, 0, 0]],
    ['a blocker in the baseline', withGate(blocked, 'blocker', blocked), [0, 0, 1]],
    ['a waived blocker', waived, [0, 0, 1]],
    ['what was not checked, whatever the baseline', withGate(withGap, 'blocker', withGap), [0, 1, 0]],
  ])('has the failures, errors and skips of %s, and a passing case', (_, report, expected) => {
    const elements = xmlElements(textOf(formatJunit(report)));
    const amount = (name: string) => elements.filter((element) => element.name === name).length;
    const { tests, failures, errors, skipped } = elements[0]!.attributes;
    expect(['failure', 'error', 'skipped'].map(amount)).toEqual(expected);
    expect([tests, failures, errors, skipped].map(Number)).toEqual([amount('testcase'), ...expected]);
    expect(amount('system-out')).toBeGreaterThan(0);
  });

  it('skips a waived finding with its reason', () => {
    const skipped = xmlElements(textOf(formatJunit(waived))).find(({ name }) => name === 'skipped');
    expect(skipped?.attributes.message).toBe('Waived until 2999-01-31: Moves next sprint');
  });

  it('spells out what XML 1.0 forbids', () => {
    const gaps = withGap.gaps.map((gap) => ({ ...gap, message: '\u0000\u000b\ud800\uffff 😀' }));
    const error = xmlElements(textOf(formatJunit({ ...withGap, gaps }))).find(({ name }) => name === 'error');
    expect(error?.text).toBe('\\u0000\\u000b\\ud800\\uffff 😀');
  });
});
