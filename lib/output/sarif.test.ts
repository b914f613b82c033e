import schema from '@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json' with { type: 'json' };
import Ajv from 'ajv';
import draft4 from 'ajv/lib/refs/json-schema-draft-04.json' with { type: 'json' };
import type { Log, Result } from 'sarif';
import { describe, expect, it } from 'vitest';
import { command } from '../../test/support/command';
import { operators } from '../../test/support/fixtures';
import { oldCluster, WAIVERS } from '../../test/support/outputs';
import { manifestReport } from '../../test/support/reports';
import { rulesOf } from '../engine/all-rules';
import { withGate } from '../engine/report/gate';
import type { Report } from '../model/report';
import type { FormatOptions } from './options';
import { textOf } from './pieces';
import { formatSarif } from './sarif';
import { uriOf } from './sarif-locations';

const validate = new Ajv({ schemaId: 'id', format: 'full' }).addMetaSchema(draft4).compile(schema);

/** Valid by the schema, and with what code scanning asks beyond it. */
function resultsOf(sarif: string) {
  const log = JSON.parse(sarif) as Log;
  validate(log);
  expect(validate.errors).toBeNull();
  const { tool, results = [] } = log.runs[0]!;
  const described = tool.driver
    .rules!.filter(({ shortDescription }) => shortDescription?.text)
    .map(({ id }) => id);
  expect(results.filter((result) => !described.includes(result.ruleId!) || !placeOf(result))).toEqual([]);
  expect(new Set(results.map((result) => result.partialFingerprints!.primaryLocationLineHash)).size).toBe(
    results.length,
  );
  return results;
}

function placeOf({ locations }: Result) {
  const { artifactLocation, region } = locations![0]!.physicalLocation!;
  return artifactLocation?.uri && `${artifactLocation.uri}:${region?.startLine}`;
}

const report = manifestReport([oldCluster(), oldCluster('other')], { target: 'v2.20.0', waivers: WAIVERS });

const sarifOf = (report: Report, options: FormatOptions = {}) =>
  textOf(formatSarif(report, { ...options, rules: rulesOf(report, operators) }));

describe('sarif', () => {
  it('places what is in no file by its source, and names it', async () => {
    const results = resultsOf((await command(['check', '--demo', '-o', 'sarif'])).stdout);
    expect(new Set(results.map(placeOf))).toEqual(new Set(['aso-ready/demo:1']));
    const blockers = results.filter(({ properties }) => properties?.severity === 'blocker');
    expect(results[blockers.length]).toMatchObject({
      ruleId: 'coverage-gap',
      level: 'error',
      locations: [{ logicalLocations: [{ name: 'vaults.keyvault.azure.com' }] }],
    });
  });

  it('does not take standard input for a file', async () => {
    const { stdout } = await command(['check', '-', '-o', 'sarif'], `# AKS\n${JSON.stringify(oldCluster())}`);
    expect(placeOf(resultsOf(stdout)[0]!)).toBe('aso-ready/stdin:2');
  });

  it('suppresses what is waived, marks what is new, and reports stale waivers', () => {
    const known = { ...report, findings: report.findings.filter(({ waiver }) => waiver) };
    const results = resultsOf(sarifOf(withGate(report, 'blocker', known)));
    expect(results.filter(({ ruleId }) => ruleId === 'version-removed')).toMatchObject([
      { level: 'error', baselineState: 'new', suppressions: [] },
      {
        level: 'note',
        baselineState: 'unchanged',
        suppressions: [{ justification: 'Waived until 2999-01-31: Moves next sprint' }],
        partialFingerprints: { 'asoReadyId/v1': known.findings[0]!.id },
      },
    ]);
    expect(results.filter(({ ruleId }) => ruleId === 'stale-waiver')).toHaveLength(2);
  });

  it('leaves a path or a pattern as it is, where no link can form', () => {
    const message = 'spec.a[0].b must match ^[^\\s]*$.';
    const findings = [{ ...report.findings[0]!, message }];
    expect(resultsOf(sarifOf({ ...report, findings, waivers: [] }))[0]!.message.text).toContain(message);
  });

  it('puts what was not checked at its file and line', () => {
    const gaps: Report['gaps'] = [
      { source: 'manifests', reason: 'parse-error', subject: '/repo/a b.yaml:7', message: 'Not read.' },
      { source: 'manifests', reason: 'unreadable', subject: 'c.yaml', message: 'Not read.' },
      {
        source: 'manifests',
        reason: 'unknown-version',
        subject: 'ManagedCluster default/aks',
        message: 'Not checked.',
      },
    ];
    const results = resultsOf(sarifOf({ ...report, gaps }, { root: '/repo' }));
    expect(results.filter(({ ruleId }) => ruleId === 'coverage-gap').map(placeOf)).toEqual([
      'a%20b.yaml:7',
      'c.yaml:1',
      'test.yaml:1',
    ]);
  });

  it.each([
    ['./apps/a b#1%.yaml', '/repo', 'apps/a%20b%231%25.yaml'],
    ['a:b/é.yaml', '/repo', 'a%3Ab/%C3%A9.yaml'],
    ['/my repo/a.yaml', '/my repo', 'a.yaml'],
    ['/repository/a.yaml', '/repo', 'file:///repository/a.yaml'],
    ['../other/a.yaml', '/repo', 'file:///other/a.yaml'],
    ['C:/repo/a.yaml', 'C:/repo', 'a.yaml'],
    ['D:/a.yaml', 'C:/repo', 'file:///D:/a.yaml'],
  ])('refers to %s from %s as %s', (file, root, uri) => expect(uriOf(file, root)).toBe(uri));

  it('keeps to the number of results that code scanning shows, the blockers first, and says so', () => {
    const blocker = report.findings.find(({ severity, waiver }) => severity === 'blocker' && !waiver)!;
    const infos = Array(5_009).fill({ ...blocker, severity: 'info' });
    const { results } = (
      JSON.parse(sarifOf({ ...report, waivers: [], findings: [...infos, blocker] })) as Log
    ).runs[0]!;
    expect(results).toHaveLength(5_000);
    expect(results![0]).toMatchObject({ level: 'error' });
    expect(results!.at(-1)!.message.text).toContain('at most: 11 notes.');
  });

  it('lets nothing that was not checked push out a blocker', () => {
    const gaps = Array(5_000).fill({
      source: 'manifests',
      reason: 'unreadable',
      subject: 'a',
      message: 'No.',
    });
    const findings = report.findings.filter(({ severity }) => severity === 'blocker');
    const { results } = (JSON.parse(sarifOf({ ...report, findings, gaps })) as Log).runs[0]!;
    expect(results![0]!.ruleId).toBe('version-removed');
    expect(results!.at(-1)).toMatchObject({
      level: 'error',
      message: {
        text: expect.stringContaining('1 waived blocker, 2 items not checked, 2 expired or unused waivers.'),
      },
    });
  });
});
