import type { Log, Notification, ReportingDescriptor, Result } from 'sarif';
import { exitCodeOf } from '../engine/report/gate';
import type { Report } from '../model/report';
import { count } from '../model/util/words';
import { formatJson } from './json';
import type { FormatOptions } from './options';
import { locationOf } from './sarif-locations';
import {
  findingResults,
  fingerprintsOf,
  GAP_RULE,
  gapResults,
  messageOf,
  WAIVER_RULE,
  waiverResults,
} from './sarif-results';
import { describeGate, describeWaiver } from './words/gate';
import { describeRead, describeUpgrade, verdictLine } from './words/summary';

/** GitHub refuses a run with more. */
const MAX_RESULTS = 25_000;

const OVERFLOW_RULE = {
  id: 'results-left-out',
  description: 'There are more results than code scanning accepts.',
};

function descriptorOf({ id, description }: { id: string; description: string }): ReportingDescriptor {
  const { text = '' } = messageOf([description]);
  return { id, shortDescription: { text }, fullDescription: { text }, help: { text } };
}

function withinLimit(results: Result[], root: string): Result[] {
  if (results.length <= MAX_RESULTS) return results;
  const kept = results.slice(0, MAX_RESULTS - 1);
  const missing = results.slice(kept.length);
  const notice: Result = {
    ruleId: OVERFLOW_RULE.id,
    level: missing.some(({ level }) => level === 'error') ? 'error' : 'warning',
    message: messageOf([
      `Left out: ${count(missing.length, 'result')}. -o html and -o json have everything.`,
    ]),
    locations: [locationOf({ source: 'report', name: 'results' }, root)],
    partialFingerprints: fingerprintsOf(OVERFLOW_RULE.id),
  };
  return [notice, ...kept];
}

function notificationsOf(report: Report): Notification[] {
  return [
    [verdictLine(report), describeGate(report) ?? []].flat(),
    ...report.sources.map((source) => [
      `${source.name}: ${describeUpgrade(source)}: ${source.verdict}. Read ${describeRead(source.read)}.`,
      ...source.notices,
    ]),
    ...report.waivers.map((waiver) => [`Waiver ${describeWaiver(waiver)}`]),
  ].map((lines) => ({ level: 'note', message: messageOf(lines) }));
}

export function formatSarif(report: Report, { root = '/', rules: known = [] }: FormatOptions = {}): string {
  const { tool, verdict, sources, gate } = report;
  const rules = [...known, GAP_RULE, WAIVER_RULE, OVERFLOW_RULE];
  const all = [...gapResults(report, root), ...waiverResults(report, root), ...findingResults(report, root)];
  // SARIF wants each of these on every result or on none. No baseline excuses what was not checked.
  const defaults: Partial<Result> = {
    ...(gate?.hasBaseline && { baselineState: 'new' }),
    ...(all.some(({ suppressions }) => suppressions) && { suppressions: [] }),
  };
  const log: Log = {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: tool.name, semanticVersion: tool.version, rules: rules.map(descriptorOf) } },
        invocations: [
          {
            executionSuccessful: true,
            exitCode: exitCodeOf(report),
            toolExecutionNotifications: notificationsOf(report),
          },
        ],
        results: withinLimit(all, root).map((result) => ({ ...defaults, ...result })),
        properties: { verdict, sources: sources.map(({ name, verdict, read }) => ({ name, verdict, read })) },
      },
    ],
  };
  return formatJson(log);
}
