import { kindKey } from '../../../../catalogue/format';
import { covers } from '../../../../model/release';
import { displayName } from '../../../../model/names';
import type { Resource, UnreadKind } from '../../../../model/inventory';
import type { Assessment } from '../../../../engine/check';
import type { Leg } from '../../../../model/plan';
import type { Candidate } from './subtree';

export function sourceObstacles(
  root: Resource,
  unread: UnreadKind[],
  { from }: Leg,
  { inventory }: Assessment,
): string[] {
  if (root.origin === 'manifest')
    return ['manifests do not show what the object owns in a cluster; run aso-ready plan on the cluster'];
  return [
    ...(from === null ? ['the installed release is not known; give it with --from'] : []),
    ...(inventory.installation?.crds
      ? []
      : ['the CRDs could not be read, so it may own objects of kinds that were not seen']),
    ...unread.map((kind) => `${kindKey(kind)} could not be listed, and it may own some`),
  ];
}

export function memberObstacles(
  { resource, version }: Candidate,
  { from }: Leg,
  { catalogue }: Assessment,
): string[] {
  const served = catalogue.kind(resource)?.versions.get(version ?? '')?.served;
  if (resource.lifecycle.isTerminating) return [`${displayName(resource)} is being deleted already`];
  return served && from !== null && covers(served, from)
    ? []
    : [`${displayName(resource)} is not known to be at a version that ${from} serves`];
}
