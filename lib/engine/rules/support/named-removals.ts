import type { Kind } from '../../../catalogue/kind';
import type { Facts } from '../../define-rule';
import type { NamedApi, ResourceContext } from '../../operator';
import { manifestVersionErrors } from '../../validate/version-errors';
import { upgradeImpactOf } from './upgrade-impact';

export interface NamedRemoval {
  api: NamedApi;
  /** Null where the text does not show it. */
  kind: Kind | null;
  facts: Facts & { release: string; evidence: string };
}

/** The APIs that the resource names, and that a release of the main operator drops. */
export function namedRemovals(context: ResourceContext, problem: 'version' | 'kind'): NamedRemoval[] {
  const { operator, main } = context;
  return (operator.namedApis?.(context) ?? []).flatMap((api) => {
    const { group, version } = api;
    const candidates = main.catalogue.kinds.filter(
      (kind) => kind.group === group && kind.kind === (api.kind ?? kind.kind) && kind.versions.has(version),
    );
    const error = candidates
      .flatMap((kind) => manifestVersionErrors(kind, { version, evidence: 'manifest' }))
      .find(({ acceptedBefore }) => acceptedBefore);
    const upgradeImpact = error?.problem === problem ? upgradeImpactOf(error, main) : null;
    if (!error || upgradeImpact === null) return [];
    const kind = api.kind === null ? null : (candidates[0] ?? null);
    const facts = {
      // The release is the main operator's.
      operator: undefined,
      severity: kind && upgradeImpact !== 'breaks-later' ? 'blocker' : 'warning',
      release: error.from,
      impact: 'apply',
      path: api.path,
      evidence: `${group}/${version} is named at ${api.place}${kind ? '' : ', though not as the apiVersion of an object whose kind shows'}.`,
    } as const;
    return { api, kind, facts };
  });
}
