import type { Message, Result } from 'sarif';
import { failsGate } from '../engine/report/gate';
import { compareFindings, type Severity } from '../model/finding';
import type { GapReason } from '../model/inventory';
import { displayName } from '../model/names';
import type { Report, ReportGap } from '../model/report';
import type { Location } from '../model/resource';
import { stableId } from '../model/stable-id';
import { isUnread } from '../model/unread-source';
import { count, printable } from '../model/util/words';
import { describeSelector } from '../model/waiver';
import { describeSources, sourcesOf, type SharedReport } from './environments';
import { locationOf } from './sarif-locations';
import type { SharedFinding } from './shared-findings';
import { findingLines, subjectsOf } from './subjects';
import { describeCover, describeWaiver } from './words/gate';

/** Code scanning shows results and nothing else, so these have to be results too. */
export const OWN_RULES = [
  { id: 'coverage-gap', description: 'Something could not be checked, so a blocker may have been missed.' },
  { id: 'stale-waiver', description: 'A waiver has expired, or matches no finding.' },
  { id: 'results-left-out', description: 'There are more results than code scanning accepts.' },
] as const;
const [GAP_RULE, WAIVER_RULE, OVERFLOW_RULE] = OWN_RULES;

/** GitHub refuses a run with more. */
const MAX_RESULTS = 25_000;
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

/** What fails the gate comes first. */
function findingResults(report: Report, root: string): Result[] {
  const subjects = subjectsOf(report);
  const { gate } = report;
  return report.findings
    .toSorted(
      (left, right) =>
        Number(failsGate(right, gate)) - Number(failsGate(left, gate)) || compareFindings(left, right),
    )
    .map((finding: SharedFinding): Result => {
      const { id, rule, severity, release, impact, path, source, location, waiver, isNew } = finding;
      return {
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
    });
}

function fileNamedBy({ reason, subject }: ReportGap): Location | undefined {
  // An address can end in a port.
  if (isUnread({ reason }) || subject.includes('://')) return undefined;
  const line = /:(\d+)$/.exec(subject);
  if (line) return { file: subject.slice(0, line.index), line: Number(line[1]) };
  return ABOUT_A_FILE.includes(reason) ? { file: subject, line: 1 } : undefined;
}

function gapResults(report: SharedReport, root: string): Result[] {
  const { gaps, sources, resources } = report;
  const ofFiles = new Set(sources.filter(({ type }) => type === 'manifests').map(({ name }) => name));
  const places = new Map(resources.map((resource) => [displayName(resource), resource.location]));
  return gaps.map((gap) => {
    const { source, reason, subject, message } = gap;
    const location = ofFiles.has(source) ? (places.get(subject) ?? fileNamedBy(gap)) : undefined;
    const where = gap.copies ? ` in ${describeSources(sourcesOf(gap), report)}` : '';
    return {
      ruleId: GAP_RULE.id,
      level: 'error',
      message: messageOf([`Not checked (${reason})${where}: ${subject}: ${message}`]),
      locations: [locationOf(root, source, subject, location)],
      partialFingerprints: fingerprintsOf(stableId(source, reason, subject, message)),
    };
  });
}

function waiverResults({ waivers }: Report, root: string): Result[] {
  return waivers
    .filter(({ state }) => state !== 'active')
    .map((waiver) => ({
      ruleId: WAIVER_RULE.id,
      level: waiver.state === 'expired' ? 'warning' : 'note',
      message: messageOf([`Waiver ${describeWaiver(waiver)}`]),
      locations: [locationOf(root, 'waivers', describeSelector(waiver))],
      partialFingerprints: fingerprintsOf(stableId(describeSelector(waiver), waiver.expires)),
    }));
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
    locations: [locationOf(root, 'report', 'results')],
    partialFingerprints: fingerprintsOf(OVERFLOW_RULE.id),
  };
  return [notice, ...kept];
}

export function resultsOf(report: Report, root: string): Result[] {
  const all = [...gapResults(report, root), ...waiverResults(report, root), ...findingResults(report, root)];
  // SARIF wants each of these on every result or on none. No baseline excuses what was not checked.
  const defaults: Partial<Result> = {
    ...(report.gate?.hasBaseline && { baselineState: 'new' }),
    ...(all.some(({ suppressions }) => suppressions) && { suppressions: [] }),
  };
  return withinLimit(all, root).map((result) => ({ ...defaults, ...result }));
}
