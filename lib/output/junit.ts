import { failsGate } from '../engine/report/gate';
import { compareFindings, type Finding } from '../model/finding';
import type { Report } from '../model/report';
import type { Location } from '../model/resource';
import { groupBy } from '../model/util/collections';
import { describeSelector, type ReportWaiver } from '../model/waiver';
import { describeSources, shareAcrossEnvironments, sourcesOf, type SharedGap } from './environments';
import { markup, onLines, type Markup } from './markup';
import type { SharedFinding } from './shared-findings';
import { findingLines, subjectsOf, type Subjects } from './subjects';
import { describeCover, describeGate, describeWaiver } from './words/gate';
import { bySource, describeRead, describeUpgrade, verdictLine } from './words/summary';

const SHARED_SUITE = 'several environments';

interface Case {
  name: string;
  /** Null for a case that passes. */
  outcome: { element: 'failure' | 'error' | 'skipped'; message: string } | null;
  lines: string[];
  location?: Location;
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
    lines: findingLines(finding, subjects).concat(location ? `At ${location.file}:${location.line}` : []),
    location,
  };
}

function gapCase(gap: SharedGap, report: Report): Case {
  const { reason, subject, message, copies } = gap;
  const lines = [message, ...(copies ? [`In ${describeSources(sourcesOf(gap), report)}`] : [])];
  return { name: `gap: ${reason}: ${subject}`, outcome: { element: 'error', message }, lines };
}

function waiverCase(waiver: ReportWaiver): Case {
  const message = describeWaiver(waiver);
  return {
    name: `waiver: ${describeSelector(waiver)}`,
    outcome: waiver.state === 'active' ? null : { element: 'skipped', message },
    lines: [message],
  };
}

function sourceSuites(whole: Report): [name: string, cases: Case[]][] {
  const report = shareAcrossEnvironments(whole);
  const subjects = subjectsOf(report);
  const gate = describeGate(report) ?? [];
  const suiteOf = (item: SharedFinding | SharedGap): string =>
    sourcesOf(item).length > 1 ? SHARED_SUITE : item.source;
  const gaps = groupBy(report.gaps, suiteOf);
  const findings = groupBy(report.findings.toSorted(compareFindings), suiteOf);
  const casesOf = (suite: string): Case[] => [
    ...(gaps.get(suite) ?? []).map((gap) => gapCase(gap, report)),
    ...(findings.get(suite) ?? []).map((finding) => findingCase(finding, subjects, report)),
  ];
  const suites = bySource(whole).map(({ source, ...checked }): [string, Case[]] => {
    const read = `Read ${describeRead(source.read)}.`;
    const lines = [describeUpgrade(source), read, source.notices, verdictLine(checked), gate].flat();
    // Many servers take a file without a case for a failure.
    const ran = { name: 'the check ran', outcome: null, lines };
    return [source.name, [ran, ...casesOf(source.name)]];
  });
  const shared = casesOf(SHARED_SUITE);
  return shared.length > 0 ? [[SHARED_SUITE, shared], ...suites] : suites;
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

function suiteElement([name, cases]: [string, Case[]]): Markup {
  return markup`  <testsuite name="${name}" ${totals(cases)}>
${onLines(cases.map((entry) => caseElement(entry, name)))}
  </testsuite>`;
}

export function formatJunit(report: Report): string {
  const suites = sourceSuites(report);
  if (report.waivers.length > 0) suites.push(['waivers', report.waivers.map(waiverCase)]);
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="${report.tool.name}" ${totals(suites.flatMap(([, cases]) => cases))}>
${onLines(suites.map(suiteElement))}
</testsuites>
`.source;
}
