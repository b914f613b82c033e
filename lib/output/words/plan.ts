import { describeManagedBy } from '../../model/names';
import type { PlannedUpgrade, Step } from '../../model/plan';
import { count, listSome } from '../../model/util/words';
import { describeAnyOf, whenSentence } from '../../model/window';

const KINDS_SHOWN = 10;

export const RECOVERY_TITLE = 'Only if an upgrade step fails: the way back';

/** Completes "Way back: …". */
export function describeWayBack({
  from,
  wayBack: { possible, kinds, backup },
}: Pick<PlannedUpgrade, 'from' | 'wayBack'>): string {
  if (possible === null) return backup ? 'not known, so take the backup.' : 'not known.';
  return possible
    ? 'no kind in use changes its storage version, though upstream does not support downgrades.'
    : `only from ${backup ? 'the' : 'a'} backup. ${from} cannot read what is then stored for ${listSome(kinds, KINDS_SHOWN)}.`;
}

/** The paragraphs that follow a step's details. `cascade` is as `describeCascade` puts it. */
export function stepFacts(
  { earliest, window, details, producer }: Pick<Step, 'earliest' | 'window' | 'details' | 'producer'>,
  resources: number,
  cascade: string | null,
): string[] {
  const when = window ? whenSentence(window) : earliest && `Possible from ${earliest}.`;
  const facts = [
    when && !details.some((detail) => detail.includes(when)) && when,
    producer &&
      resources > 0 &&
      `One fix in ${describeManagedBy(producer)} covers ${count(resources, 'resource')}.`,
  ].filter(Boolean);
  return [facts.join(' '), cascade ? `As its policies stand, deleting it ${cascade}.` : ''].filter(Boolean);
}

type Required = Pick<PlannedUpgrade, 'to' | 'anyOf'>;

/** `any of v2.11.0 to v2.14.0 (this plan takes v2.14.0); v2.17.0`. Empty where there is none. */
export function describeRequired(upgrades: Required[]): string {
  return upgrades
    .flatMap(({ to, anyOf }) => {
      if (!anyOf) return [];
      return anyOf.length > 1 ? `${describeAnyOf(anyOf)} (this plan takes ${to})` : to;
    })
    .join('; ');
}

/** Goes before each reason in `forcedBy`. */
export function describeStop({ to, anyOf = [to] }: Required): string {
  return anyOf.length > 1 ? `Stop on ${describeAnyOf(anyOf)}` : `Do not skip ${to}`;
}

export function describeReachable(release: string | null, gaps: number): string {
  if (gaps === 0) return release ?? 'none';
  return release ? `${release}, as far as could be read` : 'unknown';
}
