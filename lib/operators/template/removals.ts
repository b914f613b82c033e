import type { Kind } from '../../catalogue/kind';
import type { ResourceContext } from '../../engine/operator';
import { upgradeImpactOf } from '../../engine/rules/support/upgrade-impact';
import { manifestVersionErrors } from '../../engine/validate/version-errors';
import type { Observation } from '../../model/finding';
import type { ValidationError } from '../../model/resource';
import { templateDetailsOf, type ApiUse } from './details';
import { describePlace, placeOfUse } from './places';

export interface Removal {
  use: ApiUse;
  /** Null where the text does not show it. */
  kind: Kind | null;
  release: string;
  observation: Omit<Observation, 'message' | 'remedy'>;
}

function removalOf(kind: Kind, version: string): ValidationError[] {
  return manifestVersionErrors(kind, { version, evidence: 'manifest' }).filter(
    ({ acceptedBefore }) => acceptedBefore,
  );
}

/** The APIs of ASO's that a Template or an instance names, and that a release of ASO drops. */
export function removalsIn(subject: ResourceContext, problem: 'version' | 'kind'): Removal[] {
  const { catalogue } = subject.main;
  const details = templateDetailsOf(subject.resource);
  if (!details || details.type === 'listed') return [];
  return details.apiUses.flatMap((use) => {
    const { group, version } = use;
    const candidates = catalogue.kinds.filter(
      (kind) => kind.group === group && kind.kind === (use.kind ?? kind.kind) && kind.versions.has(version),
    );
    const [error] = candidates.flatMap((kind) => removalOf(kind, version));
    const upgradeImpact = error?.problem === problem ? upgradeImpactOf(error, subject.main) : null;
    if (!error || upgradeImpact === null) return [];
    const kind = use.kind === null ? null : (candidates[0] ?? null);
    const observation = {
      severity: kind && upgradeImpact !== 'breaks-later' ? 'blocker' : 'warning',
      release: error.from,
      until: null,
      impact: 'apply',
      path: placeOfUse(use).path,
      evidence: `${group}/${version} is named at ${describePlace(use)}${kind ? '' : ', though not as the apiVersion of an object whose kind shows'}.`,
    } as const;
    return { use, kind, release: error.from, observation };
  });
}
