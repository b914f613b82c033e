import { crdName } from '../../../model/group-kind';
import { covers, isAfter, minorOf } from '../../../model/release';
import { count, listSome } from '../../../model/util/words';
import type { Outcome, Problem } from '../../../model/verification';
import type { Crd } from '../../../sources/cluster/kinds';
import { crdRelease } from '../cluster/version-evidence';
import { whyCrdsAreManual } from '../installation';
import { crdAssetUrl } from '../keys';
import { failed, notYet, unknown, type VerifyContext } from './context';

const NAMES_SHOWN = 5;

/** ASO leaves the CRD of a kind that the target lacks as it is. */
function isLeftBehind(crd: Crd, { catalogue, target }: VerifyContext): boolean {
  const kind = catalogue.kind(crd);
  if (kind) return !covers(kind.served, target) && isAfter(target, kind.served.from);
  return minorOf(crdRelease(crd) ?? target) !== minorOf(target);
}

/** By the label and by the versions, since a label can be set by hand, or lost. */
function crdProblem(crd: Crd, context: VerifyContext): Problem | null {
  const { observed, catalogue, target } = context;
  const release = crdRelease(crd);
  const advice = whyCrdsAreManual(observed, target)
    ? ` The operator does not upgrade its CRDs here: apply those of ${crdAssetUrl(target)}, server-side.`
    : '';
  if (release !== null && minorOf(release) !== minorOf(target)) {
    const problem = isAfter(release, target) ? failed : notYet;
    return problem(`CRDs are those of ${release}, not ${target}.${advice}`, crdName(crd));
  }
  const kind = catalogue.kind(crd);
  if (!kind || !catalogue.hasSchemas(target)) return null;
  const expected = [...kind.versions.values()].filter(({ served }) => covers(served, target));
  return expected.every(({ name }) => crd.served.includes(name))
    ? null
    : notYet(`CRDs lack API versions that ${target} serves.${advice}`, crdName(crd));
}

export function checkCrds(context: VerifyContext): Outcome {
  const { labelledCrds } = context.observed;
  const left = labelledCrds?.filter((crd) => isLeftBehind(crd, context)) ?? [];
  const own = labelledCrds?.filter((crd) => !left.includes(crd)) ?? [];
  return {
    summary: `${count(own.length, 'CRD')} of ${context.target}.`,
    problems: labelledCrds
      ? own.flatMap((crd) => crdProblem(crd, context) ?? [])
      : [unknown('The CRDs could not be listed.')],
    notes:
      left.length > 0
        ? [
            `Left as they were, since ${context.target} lacks their kinds: ${listSome(left.map(crdName), NAMES_SHOWN)}.`,
          ]
        : [],
  };
}
