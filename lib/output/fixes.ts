import { adviceOf, describeDescendants } from '../engine/finding-words';
import { compareFindings, type Finding } from '../model/finding';
import { groupBy } from '../model/util/collections';
import { statusOf } from './words/gate';

const MESSAGES_SHOWN = 3;

/** Findings that one change mends. They agree in severity, rule, release, path, note, commands and status. */
export interface Fix {
  findings: [Finding, ...Finding[]];
  /** Distinct. They can differ, as where each names an owner. */
  messages: string[];
  /** The whole fix but for its commands, and true of every finding. */
  advice: string;
}

export function alikeKey(finding: Finding): string {
  const { severity, rule, release, until, impact, path, note, remedy, waiver, isNew } = finding;
  // On the installation, each message is a matter of its own.
  const matter = finding.resource === null ? finding.message : null;
  const steps = remedy.replace(describeDescendants(descendantsOf(finding)), '');
  return JSON.stringify([severity, rule, release, until, impact, path, note, steps, waiver, isNew, matter]);
}

export function descendantsOf({ values }: Finding): number {
  return values?.descendants ?? 0;
}

/** Speaks of the deletion that reaches furthest, so that it understates none. */
function adviceFor(findings: Fix['findings']): string {
  const widest = findings.reduce((most, next) => (descendantsOf(next) > descendantsOf(most) ? next : most));
  const most = descendantsOf(widest);
  return findings.every(({ remedy }) => remedy === widest.remedy)
    ? adviceOf(widest)
    : adviceOf(widest).replace(describeDescendants(most), describeDescendants(most, 'up to '));
}

/** Notes come last. Before them: what is new, then what the baseline has, then what is waived. */
function urgencyOf(finding: Finding): number {
  return finding.severity === 'info' ? 3 : { new: 0, '': 0, 'in baseline': 1, waived: 2 }[statusOf(finding)];
}

export function compareFixes({ findings: left }: Fix, { findings: right }: Fix): number {
  return (
    urgencyOf(left[0]) - urgencyOf(right[0]) ||
    compareFindings(left[0], right[0]) ||
    right.length - left.length
  );
}

/** The most urgent first. */
export function fixesOf(findings: Finding[]): Fix[] {
  return [...groupBy(findings, alikeKey).values()]
    .map((alike) => ({
      findings: alike,
      messages: [...new Set(alike.map(({ message }) => message))],
      advice: adviceFor(alike),
    }))
    .sort(compareFixes);
}

export function describeProblem({ messages }: Fix): string {
  const more = messages.length - MESSAGES_SHOWN;
  return [...messages.slice(0, MESSAGES_SHOWN), ...(more > 0 ? [`And ${more} more like these.`] : [])].join(
    ' ',
  );
}

/** Each message with the findings that it is true of, so that no count stands beside another's words. */
export function problemsOf({ findings }: Fix): { message: string; findings: Fix['findings'] }[] {
  return [...groupBy(findings, ({ message }) => message)].map(([message, own]) => ({
    message,
    findings: own,
  }));
}
