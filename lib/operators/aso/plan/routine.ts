import type { CheckedSource } from '../../../engine/check';
import type { PlannedUpgrade } from '../../../model/plan';
import { installationOf } from '../installation';
import { methodOf, tenantOrder } from './operator-steps';
import { VERIFY, VERIFY_ON_CLUSTER } from './verify-steps';
import { BACKUP } from './way-back';

const ON_CLUSTER =
  'First take the snapshot and any backup that `aso-ready plan` prints when it is run on the cluster: manifests do not show what is stored there.';

/** What is said once, and not with each release. */
export function routineOf(hops: PlannedUpgrade[], checked: CheckedSource): string[] {
  const how = [...new Set(hops.map((hop) => methodOf(hop, checked).how))];
  if (how.length === 0) return [];
  // A method that holds for only some releases stays in their steps.
  const shared = how.length === 1 ? how : [];
  if (!installationOf(checked.inventory)) return [ON_CLUSTER, ...shared, VERIFY_ON_CLUSTER];
  return [
    'Save this plan, and run its commands from one folder. Plan again before each release, but never between deleting an object and restoring its policy.',
    ...(hops.some(({ wayBack }) => wayBack.backup) ? [BACKUP] : []),
    ...shared,
    ...tenantOrder(checked),
    VERIFY,
  ];
}
