import { describe, expect, it } from 'vitest';
import { command } from '../../test/support/command';
import { csvRows, fromChart, oldCluster, WAIVERS } from '../../test/support/outputs';
import { manifestReport } from '../../test/support/reports';
import { formatCsv, textCell } from './csv';
import { textOf } from './pieces';

describe('csv', () => {
  it.each([
    '=1+1',
    '  =1+1',
    '\n=1',
    '+a',
    '-a',
    '@a',
    '＝1',
    '#N/A',
    "'a",
    '1e5',
    '007',
    '2024-01-01',
    'mar-1',
    '1.10',
    'TRUE',
  ])('guards %j', (words) => expect(textCell(words)).toBe(`'${words}`));

  it.each(['aks-1', 'a=b', 'v2.8.0', 'may', 'marketing-1', ''])('leaves %j alone', (words) =>
    expect(textCell(words)).toBe(words),
  );

  it('spells out a leading tab or carriage return', () => {
    expect(['\t=1', '\r=1'].map(textCell)).toEqual(['\\u0009=1', '\\u000d=1']);
  });

  it('gives a finding its resource, what manages that, its place and waiver', () => {
    const report = manifestReport(oldCluster('aks', fromChart('aks-1.2.3')), {
      target: 'v2.20.0',
      waivers: WAIVERS,
    });
    const rows = csvRows(textOf(formatCsv(report)));
    expect(rows.map(({ record }) => record).slice(0, 5)).toEqual([
      'summary',
      'waiver',
      'waiver',
      'waiver',
      'finding',
    ]);
    expect(rows[4]).toMatchObject({
      severity: 'blocker',
      name: 'aks',
      producer: 'Helm chart aks-1.2.3',
      file: 'test.yaml',
      line: '1',
      fails_gate: 'false',
      waiver_expires: '2999-01-31',
      waiver_reason: 'Moves next sprint',
    });
  });

  it('leaves files and documents empty for what is not manifests', async () => {
    const [summary, gap] = csvRows((await command(['check', '--demo', '-o', 'csv'])).stdout);
    expect(summary).toMatchObject({
      verdict: 'blocked',
      files: '',
      documents: '',
      resources: expect.stringMatching(/^\d+$/),
    });
    expect(gap).toMatchObject({ record: 'gap', rule: 'forbidden' });
  });
});
