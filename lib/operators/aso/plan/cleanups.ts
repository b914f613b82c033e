import { observeRefusal } from '../rules/stored-version-removed';
import type { InstallationSubject } from '../../../engine/operator';
import { cleanupFor } from '../cleanup';
import { forecastRefusals } from '../stored-versions';
import { crdName } from '../../../catalogue/versions';
import { isAfter, laterOf } from '../../../model/release';
import { groupBy } from '../../../model/util/collections';
import { listSome } from '../../../model/util/words';
import { createStep, legOf, type Scheduled } from './step';
import type { Leg } from '../../../model/plan';

const NAMES_SHOWN = 5;

/** One run of asoctl cleans every CRD, so the refusals of a release are one step. */
export function scheduleCleanups(subject: InstallationSubject, legs: Leg[]): Scheduled[] {
  const refusals = forecastRefusals(subject).filter(({ release }) => !isAfter(release, subject.target));
  return [...groupBy(refusals, ({ release }) => release)].map(([release, members]) => {
    const observations = members.map((refusal) => observeRefusal(refusal, subject));
    const names = listSome(
      members.map(({ kind }) => crdName(kind)),
      NAMES_SHOWN,
    );
    const versions = listSome([...new Set(members.flatMap((refusal) => refusal.versions))], NAMES_SHOWN);
    const refuses = members.some(({ isConfirmed }) => isConfirmed) ? 'refuses' : 'probably refuses';
    const step = createStep('clean-crds', `Clear the old stored versions of ${names}`, {
      details: [
        ...new Set([
          ...observations.slice(0, 1).map(({ evidence }) => evidence),
          ...observations.map(({ remedy }) => remedy),
        ]),
      ],
      earliest: members.map((refusal) => cleanupFor(refusal, subject).earliest).reduce(laterOf),
      commands: [...new Set(observations.flatMap(({ commands }) => commands ?? []))],
    });
    const forcesStop = `The API server ${refuses} the CRDs of ${release} until ${versions} is cleared from ${names}.`;
    return { leg: legOf(release, legs) ?? null, phase: 'before', step, forcesStop };
  });
}
