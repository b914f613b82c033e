import type { Finding } from '../model/report';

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

/** A finding's remedy without its commands, for an output that shows those apart. */
export function adviceOf({ remedy, commands }: Finding): string {
  return remedy.slice(
    0,
    remedy.length - commands.reduce((length, command) => length + command.length + 1, 0),
  );
}

export function describeNote({ note }: Pick<Finding, 'note'>): string {
  return [
    note?.category && `${note.category}:`,
    note?.summary,
    note?.documented === false && "Upstream's breaking-changes pages do not mention this.",
  ]
    .filter(Boolean)
    .join(' ');
}
