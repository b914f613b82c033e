import type { Resource } from '../../model/resource';

const IN_PROGRESS = new Set(['ReconciliationBlocked', 'ReconciliationPostponed']);

/** ASO warns while Azure is busy with the resource or its parent, though nothing has failed. */
export function awaitsAzure({ health }: Resource): boolean {
  return health?.state === 'warning' && IN_PROGRESS.has(health.reason ?? '');
}
