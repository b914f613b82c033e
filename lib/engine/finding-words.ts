import { SEVERITIES, type Finding, type Severity } from '../model/finding';
import { count } from '../model/util/words';

const IMPACT_WORDS = {
  operator: 'the operator fails to start',
  reconcile: 'stops reconciling',
  apply: 'the next apply fails',
};

/** As `--target` spells it: a release of any operator but ASO has that operator's name before it. */
export function releaseName({ release, operator }: { release: string; operator?: string }): string {
  return operator ? `${operator}@${release}` : release;
}

/** `v2.18.0`, `until v2.19.0`, `stops reconciling`: as far as each is known. */
export function timingOf({ release, operator, until, impact }: Finding): string[] {
  return [
    release && releaseName({ release, operator }),
    until && `until ${until}`,
    impact && IMPACT_WORDS[impact],
  ].flatMap((fact) => fact ?? []);
}

/** A finding's fix without its commands, for an output that shows those apart. */
export function adviceOf({ remedy, commands }: Finding): string {
  return remedy.slice(
    0,
    remedy.length - commands.reduce((length, command) => length + command.length + 1, 0),
  );
}

/** Leaves out each sentence on what upstream's pages say, which only `explain` and the JSON show. */
export function withoutErrata(summary: string): string {
  return summary
    .split(/(?<=\.) /)
    .filter((sentence) => !/(upstream's|\d) page\b/i.test(sentence))
    .join(' ');
}

/** What changes. It may be empty. */
export function describeNote({ note }: Pick<Finding, 'note'>): string {
  return [note?.category, withoutErrata(note?.summary ?? '')].filter(Boolean).join(': ');
}

export function describeNoteInFull({ note }: Pick<Finding, 'note'>): string {
  return [
    note?.category && `${note.category}:`,
    note?.summary,
    note?.documented === false && "Upstream's breaking-changes pages do not mention this.",
  ]
    .filter(Boolean)
    .join(' ');
}

export function countSeverities(findings: Finding[]): Record<Severity, number> {
  const counts = { blocker: 0, warning: 0, info: 0 };
  for (const { severity } of findings) counts[severity] += 1;
  return counts;
}

export function unwaived(findings: Finding[]): Finding[] {
  return findings.filter(({ waiver }) => !waiver);
}

const SEVERITY_NOUNS: Record<Severity, string> = { blocker: 'blocker', warning: 'warning', info: 'note' };

function severityFigures(findings: Finding[], adjective = ''): string[] {
  const counts = countSeverities(findings);
  return SEVERITIES.filter((severity) => counts[severity] > 0).map((severity) =>
    count(counts[severity], `${adjective}${SEVERITY_NOUNS[severity]}`),
  );
}

export function waivedFigures(findings: Finding[]): string[] {
  return severityFigures(
    findings.filter(({ waiver }) => waiver),
    'waived ',
  );
}

/** `2 blockers, 1 note, 3 waived blockers`, without what is zero. */
export function describeFindings(findings: Finding[]): string {
  return [...severityFigures(unwaived(findings)), ...waivedFigures(findings)].join(', ');
}

/** The one part of a deletion warning that differs between like resources. */
export function describeDescendants(descendants: number, prefix = ''): string {
  return descendants > 0
    ? ` (${prefix}${count(descendants, 'resource')} under it here, and perhaps more)`
    : '';
}
