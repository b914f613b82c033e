import { partition } from 'es-toolkit/array';
import type { Message, Result } from 'sarif';
import { describeFindings } from '../engine/finding-words';
import { failsGate, withholdsPass } from '../engine/report/gate';
import { compareFindings, type Finding, type Severity } from '../model/finding';
import type { GapReason } from '../model/inventory';
import { displayName } from '../model/names';
import type { Report, ReportGap } from '../model/report';
import type { Location } from '../model/resource';
import { stableId } from '../model/stable-id';
import { isUnread } from '../model/unread-source';
import { count, printable } from '../model/util/words';
import { gather, type Work } from '../model/util/work';
import { describeSelector, type ReportWaiver } from '../model/waiver';
import { describeSources, sourcesOf, type SharedGap, type SharedReport } from './environments';
import { findingLines } from './finding-lines';
import { locationOf } from './sarif-locations';
import type { SharedFinding } from './shared-findings';
import { subjectsOf } from './subjects';
import { describeCover, describeWaiver } from './words/gate';
import { describeUnchecked } from './words/opening';

/** Code scanning shows results and nothing else, so these have to be results too. */
export const OWN_RULES = [
  { id: 'coverage-gap', description: 'Something could not be checked, so a blocker may have been missed.' },
  { id: 'stale-waiver', description: 'A waiver has expired, or matches no finding.' },
  { id: 'results-left-out', description: 'There are more results than code scanning shows.' },
] as const;
const [GAP_RULE, WAIVER_RULE, OVERFLOW_RULE] = OWN_RULES;

/** GitHub shows no more of a run, and drops the rest without a word. */
const MAX_RESULTS = 5_000;
const LEVELS: Record<Severity, Result.level> = { blocker: 'error', warning: 'warning', info: 'note' };
const ABOUT_A_FILE: GapReason[] = [
  'parse-error',
  'unreadable',
  'unrendered-template',
  'build-failed',
  'tool-missing',
];

/** SARIF defines the backslash only within a link, so many readers would show one in `spec.a[0]` or a command. */
function withoutLinks(line: string): string {
  return line.includes('](') ? line.replace(/[\\[\]]/g, '\\$&') : line;
}

/** In SARIF's plain text, `[a](b)` is a link and `{0}` a placeholder. */
export function messageOf(lines: string[]): Message {
  return { text: lines.map(printable).map(withoutLinks).join('\n').replace(/[{}]/g, '$&$&') };
}

/** GitHub reads the second key alone. */
function fingerprintsOf(id: string): Result['partialFingerprints'] {
  return { 'asoReadyId/v1': id, primaryLocationLineHash: `${id}:1` };
}

function findingResults(findings: Finding[], report: Report, root: string): Work<Result[]> {
  const subjects = subjectsOf(report);
  return gather(findings, (finding: SharedFinding): Result[] => {
    const { id, rule, severity, release, impact, path, source, location, waiver, isNew } = finding;
    const result: Result = {
      ruleId: rule,
      // A reader that ignores suppressions must not fail a pull request on a waived blocker.
      level: waiver ? 'note' : LEVELS[severity],
      message: messageOf(findingLines(finding, subjects)),
      locations: [locationOf(root, source, subjects.nameOf(finding), location)],
      partialFingerprints: fingerprintsOf(id),
      ...(waiver && { suppressions: [{ kind: 'external', justification: describeCover(waiver) }] }),
      ...(isNew !== undefined && { baselineState: isNew ? 'new' : 'unchanged' }),
      properties: {
        severity,
        release,
        impact,
        path,
        ...(finding.copies && { sources: sourcesOf(finding) }),
      },
    };
    return [result];
  });
}

function fileNamedBy({ reason, subject }: ReportGap): Location | undefined {
  // An address can end in a port.
  if (isUnread({ reason }) || subject.includes('://')) return undefined;
  const line = /:(\d+)$/.exec(subject);
  if (line) return { file: subject.slice(0, line.index), line: Number(line[1]) };
  return ABOUT_A_FILE.includes(reason) ? { file: subject, line: 1 } : undefined;
}

function gapResults(gaps: SharedGap[], report: Report, root: string): Result[] {
  const { sources, resources } = report;
  const ofFiles = new Set(sources.filter(({ type }) => type === 'manifests').map(({ name }) => name));
  const places = new Map(resources.map((resource) => [displayName(resource), resource.location]));
  return gaps.map((gap) => {
    const { source, reason, subject, message } = gap;
    const location = ofFiles.has(source) ? (places.get(subject) ?? fileNamedBy(gap)) : undefined;
    const where = gap.copies ? ` in ${describeSources(sourcesOf(gap), report)}` : '';
    return {
      ruleId: GAP_RULE.id,
      level: withholdsPass(gap) ? 'error' : 'warning',
      ...(!withholdsPass(gap) && { baselineState: 'unchanged' }),
      message: messageOf([`Not checked${where}: ${subject}: ${message}`]),
      locations: [locationOf(root, source, subject, location)],
      partialFingerprints: fingerprintsOf(stableId(source, reason, subject, message)),
      properties: { reason },
    };
  });
}

function waiverResults(waivers: ReportWaiver[], root: string): Result[] {
  return waivers.map((waiver) => ({
    ruleId: WAIVER_RULE.id,
    level: waiver.state === 'expired' ? 'warning' : 'note',
    message: messageOf([`Waiver ${describeWaiver(waiver)}`]),
    locations: [locationOf(root, 'waivers', describeSelector(waiver))],
    partialFingerprints: fingerprintsOf(stableId(describeSelector(waiver), waiver.expires)),
  }));
}

/** In the order of the results. What is listed first is left out last. */
type Items = [blockers: Finding[], gaps: SharedGap[], others: Finding[], staleWaivers: ReportWaiver[]];

function itemsOf({ findings, gaps, waivers, gate }: SharedReport): Items {
  const rank = (finding: Finding): number => (failsGate(finding, gate) ? 0 : finding.waiver ? 2 : 1);
  const [blockers, others] = partition(
    findings.toSorted((left, right) => rank(left) - rank(right) || compareFindings(left, right)),
    ({ severity, waiver }) => severity === 'blocker' && !waiver,
  );
  return [blockers, gaps, others, waivers.filter(({ state }) => state !== 'active')];
}

/** From the item at `start` up to that at `end`, counted through all the lists. */
function sliceOf(items: Items, start: number, end = Infinity): Items {
  let offset = 0;
  return items.map((list) => {
    const part = list.slice(Math.max(0, start - offset), Math.max(0, end - offset));
    offset += list.length;
    return part;
  }) as Items;
}

function leftOutResult([blockers, gaps, others, waivers]: Items, root: string): Result {
  const what = [
    describeFindings([...blockers, ...others]),
    describeUnchecked(gaps.length),
    waivers.length > 0 && count(waivers.length, 'expired or unused waiver'),
  ].filter(Boolean);
  return {
    ruleId: OVERFLOW_RULE.id,
    level: blockers.length + gaps.length > 0 ? 'error' : 'warning',
    message: messageOf([
      `Left out, as code scanning shows ${count(MAX_RESULTS, 'result')} at most: ${what.join(', ')}. -o html and -o json have everything.`,
    ]),
    locations: [locationOf(root, 'report', 'results')],
    partialFingerprints: fingerprintsOf(OVERFLOW_RULE.id),
  };
}

export function* resultsOf(report: SharedReport, root: string): Work<Result[]> {
  const items = itemsOf(report);
  const isCut = items.flat().length > MAX_RESULTS;
  const [blockers, gaps, others, waivers] = isCut ? sliceOf(items, 0, MAX_RESULTS - 1) : items;
  const all = [
    ...(yield* findingResults(blockers, report, root)),
    ...gapResults(gaps, report, root),
    ...(yield* findingResults(others, report, root)),
    ...waiverResults(waivers, root),
    ...(isCut ? [leftOutResult(sliceOf(items, MAX_RESULTS - 1), root)] : []),
  ];
  // SARIF wants each of these on every result or on none.
  const defaults: Partial<Result> = {
    ...(report.gate?.hasBaseline && { baselineState: 'new' }),
    ...(all.some(({ suppressions }) => suppressions) && { suppressions: [] }),
  };
  return all.map((result) => ({ ...defaults, ...result }));
}
