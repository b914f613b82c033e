import type { Log, Notification, ReportingDescriptor } from 'sarif';
import { exitCodeOf } from '../engine/report/gate';
import type { Report } from '../model/report';
import { shareAcrossEnvironments } from './environments';
import { formatLongJson } from './json';
import type { FormatOptions } from './options';
import type { Pieces } from './pieces';
import { messageOf, OWN_RULES, resultsOf } from './sarif-results';
import { describeWaiver } from './words/gate';
import { dateOf, openingLines } from './words/opening';
import { describeRead, describeUpgrade } from './words/summary';

function descriptorOf({ id, description }: { id: string; description: string }): ReportingDescriptor {
  const { text = '' } = messageOf([description]);
  return { id, shortDescription: { text }, fullDescription: { text }, help: { text } };
}

function notificationsOf(report: Report): Notification[] {
  return [
    openingLines(report, report),
    ...report.sources.map((source) => [
      `${source.name}: ${describeUpgrade(source)}: ${source.verdict}. Read ${describeRead(source.read)}.`,
      ...source.notices,
    ]),
    ...report.waivers.map((waiver) => [`Waiver ${describeWaiver(waiver)}`]),
  ].map((lines) => ({ level: 'note', message: messageOf(lines) }));
}

export function* formatSarif(whole: Report, { root = '/', rules: known = [] }: FormatOptions = {}): Pieces {
  const report = shareAcrossEnvironments(whole);
  const { tool, verdict, sources } = report;
  const rules = [...known, ...OWN_RULES];
  const log: Log = {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        invocations: [
          {
            executionSuccessful: true,
            startTimeUtc: dateOf(report),
            exitCode: exitCodeOf(report),
            toolExecutionNotifications: notificationsOf(report),
          },
        ],
        tool: { driver: { name: tool.name, semanticVersion: tool.version, rules: rules.map(descriptorOf) } },
        results: yield* resultsOf(report, root),
        properties: { verdict, sources: sources.map(({ name, verdict, read }) => ({ name, verdict, read })) },
      },
    ],
  };
  yield* formatLongJson(log);
}
