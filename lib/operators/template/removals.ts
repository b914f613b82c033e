import type { Kind } from '../../catalogue/kind';
import type { Observation } from '../../engine/operator';
import { standingOf } from '../../engine/rules/support/upgrade-impact';
import type { Rejection } from '../../model/inventory';
import { manifestVersionRejections } from '../../engine/validate/version-errors';
import type { ResourceSubject } from '../operator';
import type { ApiUse } from './details';
import { describePlace, placeOfUse } from './places';

export interface Removal {
  use: ApiUse;
  /** Null where the text does not show it. */
  kind: Kind | null;
  release: string;
  observation: Omit<Observation, 'message' | 'remedy'>;
}

function removalOf(kind: Kind, version: string): Rejection[] {
  return manifestVersionRejections(kind, { version, evidence: 'manifest' }).filter(
    ({ acceptedBefore }) => acceptedBefore,
  );
}

/** The APIs of ASO's that a Template or an instance names, and that a release of ASO drops. */
export function removalsIn(subject: ResourceSubject, problem: 'version' | 'kind'): Removal[] {
  const {
    resource: { facts },
    catalogue,
  } = subject;
  if (!facts || facts.type === 'listed') return [];
  return facts.apiUses.flatMap((use) => {
    const { group, version } = use;
    const candidates = catalogue.kinds.filter(
      (kind) => kind.group === group && kind.kind === (use.kind ?? kind.kind) && kind.versions.has(version),
    );
    const [rejection] = candidates.flatMap((kind) => removalOf(kind, version));
    const standing = rejection?.problem === problem ? standingOf(rejection, subject) : null;
    if (!rejection || standing === null) return [];
    const kind = use.kind === null ? null : (candidates[0] ?? null);
    const observation = {
      severity: kind && standing !== 'breaks-later' ? 'blocker' : 'warning',
      release: rejection.from,
      until: null,
      impact: 'apply',
      path: placeOfUse(use).path,
      evidence: `${group}/${version} is named at ${describePlace(use)}${kind ? '' : ', though not as the apiVersion of an object whose kind shows'}.`,
    } as const;
    return { use, kind, release: rejection.from, observation };
  });
}
