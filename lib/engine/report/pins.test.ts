import { expect, it } from 'vitest';
import { operators, resourceGroup } from '../../../test/support/fixtures';
import { briefGaps, manifestInventory } from '../../../test/support/reports';
import type { Pin } from '../../model/inventory';
import type { UpgradeOptions } from '../../model/options';
import { formatTable } from '../../output/table';
import { buildReport } from './build';

const chart: Pin = { operator: 'aso', release: 'v2.14.0', from: 'chart', file: 'aso.yaml', line: 9 };
const image: Pin = { ...chart, release: 'v2.19.0', from: 'image', line: 12 };

function check(pins: Pin[], options: UpgradeOptions = {}) {
  const report = buildReport([{ ...manifestInventory(resourceGroup()), pins }], options, operators);
  const [
    {
      operators: [aso],
      notices,
    },
  ] = report.sources;
  return { report, aso, notices: notices.filter((notice) => notice.includes('pinned')) };
}

it('a pin is the installed release, with its place', () => {
  const { report, aso, notices } = check([chart]);
  expect([aso.installed, aso.evidence, notices]).toEqual([
    'v2.14.0',
    'v2.14.0 on the chart at aso.yaml:9',
    [],
  ]);
  expect(formatTable(report)).toContain('ASO v2.14.0 (pinned at aso.yaml:9) to v2.20.0');
});

it('--from wins, and that is said', () => {
  const { aso, notices } = check([chart], { from: 'v2.17.0' });
  expect([aso.installed, aso.pin]).toEqual(['v2.17.0', undefined]);
  expect(notices).toEqual([
    'ASO is pinned to v2.14.0 by the chart at aso.yaml:9. --from v2.17.0 counts instead.',
  ]);
});

it('of pins that disagree the oldest counts, and no target below the newest is ready', () => {
  const { report, aso, notices } = check([image, chart]);
  expect([report.verdict, aso.installed]).toEqual(['ready', 'v2.14.0']);
  expect(notices).toEqual([
    expect.stringMatching(/chart at aso.yaml:9, and to v2.19.0 by the image at aso.yaml:12/),
  ]);
  expect(briefGaps(check([image, chart], { target: 'v2.18.0' }).report)).toEqual(['downgrade v2.18.0']);
  expect(briefGaps(check([image, chart], { from: 'v2.14.0', target: 'v2.18.0' }).report)).toEqual([]);
});
