import { failsGate } from '../engine/report/gate';
import { compareFindings, type Finding } from '../model/finding';
import type { Report, ReportGap } from '../model/report';
import type { Location } from '../model/resource';
import { describeSelector, type ReportWaiver } from '../model/waiver';
import { findingLines } from './finding-lines';
import { markup, onLines, type Markup } from './markup';
import { subjectsOf, type Subjects } from './subjects';
import { describeCover, describeGate, describeWaiver } from './words/gate';
import { bySource, describeRead, describeUpgrade, verdictLine } from './words/summary';

interface Case {
  name: string;
  /** Null for a case that passes. */
  outcome: { element: 'failure' | 'error' | 'skipped'; message: string } | null;
  lines: string[];
  location?: Location;
}

interface Suite {
  name: string;
  cases: Case[];
}

function outcomeOf(finding: Finding, { gate }: Report): Case['outcome'] {
  const { message, waiver } = finding;
  if (failsGate(finding, gate)) return { element: 'failure', message };
  if (waiver) return { element: 'skipped', message: describeCover(waiver) };
  const isExcused = failsGate({ ...finding, isNew: true }, gate);
  return isExcused ? { element: 'skipped', message: `In the baseline: ${message}` } : null;
}

function findingCase(finding: Finding, subjects: Subjects, report: Report): Case {
  const { id, rule, path, location } = finding;
  return {
    // CI servers follow a case by its name, so that is distinct and holds no line number.
    name: `${rule}: ${subjects.nameOf(finding)}${path ? ` ${path}` : ''} (${id})`,
    outcome: outcomeOf(finding, report),
    lines: [
      ...findingLines(finding, subjects),
      ...(location ? [`At ${location.file}:${location.line}`] : []),
    ],
    location,
  };
}

function gapCase({ reason, subject, message }: ReportGap): Case {
  return { name: `gap: ${reason}: ${subject}`, outcome: { element: 'error', message }, lines: [message] };
}

function waiverCase(waiver: ReportWaiver): Case {
  const message = describeWaiver(waiver);
  return {
    name: `waiver: ${describeSelector(waiver)}`,
    outcome: waiver.state === 'active' ? null : { element: 'skipped', message },
    lines: [message],
  };
}

function suitesOf(report: Report): Suite[] {
  const subjects = subjectsOf(report);
  const gate = describeGate(report) ?? [];
  const sources = bySource(report).map(({ source, ...checked }): Suite => {
    const summary = [
      describeUpgrade(source),
      `Read ${describeRead(source.read)}.`,
      source.notices,
      verdictLine(checked),
      gate,
    ];
    return {
      name: source.name,
      cases: [
        // Many servers take a file without a case for a failure.
        { name: 'the check ran', outcome: null, lines: summary.flat() },
        ...checked.gaps.map(gapCase),
        ...checked.findings
          .toSorted(compareFindings)
          .map((finding) => findingCase(finding, subjects, report)),
      ],
    };
  });
  return report.waivers.length > 0
    ? [...sources, { name: 'waivers', cases: report.waivers.map(waiverCase) }]
    : sources;
}

function totals(cases: Case[]): Markup {
  const amount = (element: string): number =>
    cases.filter(({ outcome }) => outcome?.element === element).length;
  return markup`tests="${cases.length}" failures="${amount('failure')}" errors="${amount('error')}" skipped="${amount('skipped')}"`;
}

function caseElement({ name, outcome, lines, location }: Case, suite: string): Markup {
  const place = location && markup` file="${location.file}" line="${location.line}"`;
  const element = outcome?.element ?? 'system-out';
  const message = outcome && markup` message="${outcome.message}"`;
  return markup`    <testcase classname="${suite}" name="${name}"${place}>
      <${element}${message}>${onLines(lines)}</${element}>
    </testcase>`;
}

function suiteElement({ name, cases }: Suite): Markup {
  return markup`  <testsuite name="${name}" ${totals(cases)}>
${onLines(cases.map((entry) => caseElement(entry, name)))}
  </testsuite>`;
}

export function formatJunit(report: Report): string {
  const suites = suitesOf(report);
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="${report.tool.name}" ${totals(suites.flatMap(({ cases }) => cases))}>
${onLines(suites.map(suiteElement))}
</testsuites>
`.source;
}
