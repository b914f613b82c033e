import type { CheckedSource } from '../../../../engine/check';
import { kindKey } from '../../../../model/group-kind';
import type { UnreadKind } from '../../../../model/inventory';
import { displayName } from '../../../../model/names';
import type { UpgradeStep } from '../../../../model/plan';
import { covers } from '../../../../model/release';
import type { Resource } from '../../../../model/resource';
import { installationOf } from '../../installation';
import type { Candidate } from './subtree';

export function sourceObstacles(
  root: Resource,
  unread: UnreadKind[],
  { from }: UpgradeStep,
  { inventory }: CheckedSource,
): string[] {
  if (root.origin === 'manifest')
    return ['manifests do not show what the object owns in a cluster; run aso-ready plan on the cluster'];
  return [
    ...(from === null ? ['the installed release is not known; give it with --from'] : []),
    ...(installationOf(inventory)?.crds
      ? []
      : ['the CRDs could not be read, so it may own objects of kinds that were not seen']),
    ...unread.map((kind) => `${kindKey(kind)} could not be listed, and it may own some`),
  ];
}

export function memberObstacles(
  { resource, version }: Candidate,
  { from }: UpgradeStep,
  { catalogue }: CheckedSource,
): string[] {
  const served = catalogue.kind(resource)?.versions.get(version ?? '')?.served;
  if (resource.lifecycle.isTerminating) return [`${displayName(resource)} is being deleted already`];
  return served && from !== null && covers(served, from)
    ? []
    : [`${displayName(resource)} is not known to be at a version that ${from} serves`];
}
