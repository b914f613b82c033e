import { failsGate, withholdsPass } from '../engine/report/gate';
import { compareFindings, type Finding } from '../model/finding';
import type { Report } from '../model/report';
import type { Location } from '../model/resource';
import { groupBy } from '../model/util/collections';
import { describeSelector, type ReportWaiver } from '../model/waiver';
import {
  describeSources,
  hasEnvironments,
  shareAcrossEnvironments,
  sourcesOf,
  type SharedGap,
} from './environments';
import { findingLines } from './finding-lines';
import { markup, onLines, type Markup } from './markup';
import type { Pieces } from './pieces';
import type { SharedFinding } from './shared-findings';
import { subjectsOf, type Subjects } from './subjects';
import { describeCover, describeWaiver } from './words/gate';
import { dateOf, openingLines } from './words/opening';
import { bySource, describeUpgrade } from './words/summary';

const SHARED_SUITE = 'several environments';

interface Case {
  name: string;
  /** Null for a case that passes. */
  outcome: { element: 'failure' | 'error' | 'skipped'; message: string } | null;
  /** Made only as the case is written. */
  lines: () => string[];
  location?: Location;
}

interface Suite {
  name: string;
  /** CI servers follow a case by this and its name. */
  classname: string;
  cases: Case[];
}

/** Many servers take a file without a case for a failure. */
function ranCase(lines: string[]): Case {
  return { name: 'the check ran', outcome: null, lines: () => lines };
}

function suite(name: string, cases: Case[]): Suite[] {
  return cases.length > 0 ? [{ name, classname: name, cases }] : [];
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
    lines: () =>
      findingLines(finding, subjects).concat(location ? `At ${location.file}:${location.line}` : []),
    location,
  };
}

function gapCase(gap: SharedGap, report: Report): Case {
  const { reason, subject, message, copies } = gap;
  const lines = [message, ...(copies ? [`In ${describeSources(sourcesOf(gap), report)}`] : [])];
  return {
    name: `not checked: ${subject} (${reason})`,
    outcome: { element: withholdsPass(gap) ? 'error' : 'skipped', message },
    lines: () => lines,
  };
}

function waiverCase(waiver: ReportWaiver): Case {
  const message = describeWaiver(waiver);
  return {
    name: `waiver: ${describeSelector(waiver)}`,
    outcome: waiver.state === 'active' ? null : { element: 'skipped', message },
    lines: () => [message],
  };
}

function sourceSuites(whole: Report): Suite[] {
  const report = shareAcrossEnvironments(whole);
  const subjects = subjectsOf(report);
  const suiteOf = (item: SharedFinding | SharedGap): string =>
    sourcesOf(item).length > 1 ? SHARED_SUITE : item.source;
  const gaps = groupBy(report.gaps, suiteOf);
  const findings = groupBy(report.findings.toSorted(compareFindings), suiteOf);
  const casesOf = (name: string): Case[] => [
    ...(gaps.get(name) ?? []).map((gap) => gapCase(gap, report)),
    ...(findings.get(name) ?? []).map((finding) => findingCase(finding, subjects, report)),
  ];
  const suites = bySource(whole).map(({ source, ...checked }): Suite => {
    const ran = ranCase([...openingLines(checked, report), describeUpgrade(source), ...source.notices]);
    // What an environment shares is counted in another suite.
    const name = hasEnvironments(whole) ? `only in ${source.name}` : source.name;
    return { name, classname: source.name, cases: [ran, ...casesOf(source.name)] };
  });
  const summary = suites.length > 1 ? [ranCase(openingLines(report, report))] : [];
  return [...suite('summary', summary), ...suite(SHARED_SUITE, casesOf(SHARED_SUITE)), ...suites];
}

function totals(cases: Case[]): Markup {
  const amount = (element: string): number =>
    cases.filter(({ outcome }) => outcome?.element === element).length;
  return markup`tests="${cases.length}" failures="${amount('failure')}" errors="${amount('error')}" skipped="${amount('skipped')}"`;
}

function caseElement({ name, outcome, lines, location }: Case, classname: string): Markup {
  const place = location && markup` file="${location.file}" line="${location.line}"`;
  const element = outcome?.element ?? 'system-out';
  const message = outcome && markup` message="${outcome.message}"`;
  return markup`    <testcase classname="${classname}" name="${name}"${place}>
      <${element}${message}>${onLines(lines())}</${element}>
    </testcase>`;
}

function* suiteElement({ name, classname, cases }: Suite, timestamp: string): Pieces {
  yield markup`  <testsuite name="${name}" timestamp="${timestamp}" ${totals(cases)}>\n`.source;
  for (const entry of cases) yield `${caseElement(entry, classname).source}\n`;
  yield '  </testsuite>\n';
}

export function* formatJunit(report: Report): Pieces {
  const suites = [...sourceSuites(report), ...suite('waivers', report.waivers.map(waiverCase))];
  // JUnit's schema allows neither a fraction nor a zone.
  const timestamp = dateOf(report).replace(/(\.\d+)?Z$/, '');
  yield markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="${report.tool.name}" ${totals(suites.flatMap(({ cases }) => cases))}>
`.source;
  for (const each of suites) yield* suiteElement(each, timestamp);
  yield '</testsuites>\n';
}
