import { describeManagedBy } from '../../model/names';
import type { PlannedUpgrade, Step } from '../../model/plan';
import { count, listSome } from '../../model/util/words';

const KINDS_SHOWN = 10;

/** Completes "Way back: …". */
export function describeWayBack({
  from,
  wayBack: { possible, kinds },
}: Pick<PlannedUpgrade, 'from' | 'wayBack'>): string {
  if (possible === null) return 'not known.';
  return possible
    ? 'no kind in use changes its storage version, though upstream does not support downgrades.'
    : `none. ${from} cannot read what is then stored for ${listSome(kinds, KINDS_SHOWN)}.`;
}

/** The paragraphs that follow a step's details. `cascade` is as `describeCascade` puts it. */
export function stepFacts(
  { earliest, producer }: Pick<Step, 'earliest' | 'producer'>,
  resources: number,
  cascade: string | null,
): string[] {
  const facts = [
    earliest && `Possible from ${earliest}.`,
    producer &&
      resources > 0 &&
      `One fix in ${describeManagedBy(producer)} covers ${count(resources, 'resource')}.`,
  ].filter(Boolean);
  return [facts.join(' '), cascade ? `As its policies stand, deleting it ${cascade}.` : ''].filter(Boolean);
}

export function describeReachable(release: string | null, gaps: number): string {
  if (gaps === 0) return release ?? 'none';
  return release ? `${release}, as far as could be read` : 'unknown';
}
