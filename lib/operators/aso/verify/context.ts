import type { Catalogue } from '../../../catalogue/catalogue';
import type { Inventory } from '../../../model/inventory';
import { isAfter, minorOf } from '../../../model/release';
import { groupBy } from '../../../model/util/collections';
import type { Problem } from '../../../model/verification';
import type { Observed } from './observe';

export interface VerifyContext {
  inventory: Inventory;
  observed: Observed;
  /** The same cluster in the snapshot, if one was given. */
  before: Inventory | null;
  target: string;
  /** The user's word for the release, where no Deployment names one. */
  from: string | undefined;
  catalogue: Catalogue;
}

/** A later patch will do. */
export function satisfies(release: string | null, target: string): boolean {
  return release !== null && minorOf(release) === minorOf(target) && !isAfter(target, release);
}

function problemOf(verdict: Problem['verdict'], isFinal: boolean) {
  return (message: string, subject?: string, commands: string[] = []): Problem => ({
    verdict,
    isFinal,
    message,
    subjects: subject === undefined ? [] : [subject],
    commands,
  });
}

export const failed = problemOf('failed', true);
export const notYet = problemOf('failed', false);
export const unknown = problemOf('incomplete', true);
export const notKnownYet = problemOf('incomplete', false);

/** A thousand resources that fail alike are one problem. */
export function mergeProblems(problems: Problem[]): Problem[] {
  const alike = groupBy(problems, ({ verdict, isFinal, message }) => `${verdict} ${isFinal} ${message}`);
  return [...alike.values()].map((members) => ({
    ...members[0],
    subjects: members.flatMap(({ subjects }) => subjects),
    commands: [...new Set(members.flatMap(({ commands }) => commands))],
  }));
}
