import type { Log, Notification, ReportingDescriptor } from 'sarif';
import { exitCodeOf } from '../engine/report/gate';
import type { Report } from '../model/report';
import { shareAcrossEnvironments } from './environments';
import { formatJson } from './json';
import type { FormatOptions } from './options';
import { messageOf, OWN_RULES, resultsOf } from './sarif-results';
import { describeGate, describeWaiver } from './words/gate';
import { describeRead, describeUpgrade, verdictLine } from './words/summary';

function descriptorOf({ id, description }: { id: string; description: string }): ReportingDescriptor {
  const { text = '' } = messageOf([description]);
  return { id, shortDescription: { text }, fullDescription: { text }, help: { text } };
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

export function formatSarif(whole: Report, { root = '/', rules: known = [] }: FormatOptions = {}): string {
  const report = shareAcrossEnvironments(whole);
  const { tool, verdict, sources } = report;
  const rules = [...known, ...OWN_RULES];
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
        results: resultsOf(report, root),
        properties: { verdict, sources: sources.map(({ name, verdict, read }) => ({ name, verdict, read })) },
      },
    ],
  };
  return formatJson(log);
}
