import * as z from 'zod';
import { crdName, kindKey } from '../../../model/group-kind';
import type { Inventory } from '../../../model/inventory';
import type { Resource } from '../../../model/resource';
import { asApiError, type ApiError } from '../../../sources/cluster/api-error';
import type { Crd } from '../../../sources/cluster/kinds';
import { collectionPath, type ApiClient } from '../../../sources/cluster/list';
import type { Discovery } from '../../../sources/operator';
import { belongsToAso } from '../cluster/detection';
import { discover } from '../cluster/discover';
import type { OperatorDeployment } from '../cluster/types';
import { installationOf, type AsoInstallation } from '../installation';
import { OPERATOR_NAME } from '../keys';

const pods = z.number().default(0);

const rolloutShape = z.object({
  metadata: z.object({ generation: z.number().default(0) }),
  spec: z.object({ replicas: z.number().default(1), paused: z.boolean().default(false) }),
  status: z
    .object({
      observedGeneration: z.number().default(0),
      replicas: pods,
      updatedReplicas: pods,
      availableReplicas: pods,
      conditions: z
        .array(
          z.object({ type: z.string(), reason: z.string().nullish(), lastUpdateTime: z.string().nullish() }),
        )
        .default([]),
    })
    .prefault({}),
});

export type Rollout = z.infer<typeof rolloutShape>;

export interface Conversion {
  crd: string;
  error: ApiError | null;
}

/** What only `verify` asks of a cluster. No snapshot or dashboard holds it. */
export interface Observed extends AsoInstallation {
  /** One for each of `operators`; null where it could not be read. */
  rollouts: (Rollout | null)[];
  labelledCrds: Crd[] | null;
  /** Null where there is no object to convert. */
  conversion: Conversion | null;
}

async function readRollout(
  client: ApiClient,
  { name, namespace }: OperatorDeployment,
): Promise<Rollout | null> {
  // A list, so that it takes no permission that `check` does not.
  const { rows } = await client.list({
    path: collectionPath('apps/v1', 'deployments', namespace),
    pageSize: 1,
    query: { fieldSelector: `metadata.name=${name}` },
    item: rolloutShape,
    toRow: (rollout) => rollout,
  });
  return rows[0] ?? null;
}

/** Gets an object at a version that it is not stored under. A list would not do: the watch cache may answer it. */
async function convertOne(client: ApiClient, crds: Crd[], resources: Resource[]): Promise<Conversion | null> {
  const byKind = new Map(resources.filter(({ host }) => !host).map((each) => [kindKey(each), each]));
  for (const crd of crds) {
    const resource = byKind.get(kindKey(crd));
    const version = crd.served.findLast((served) => !crd.listAt.includes(served));
    if (!resource || !version) continue;
    const collection = collectionPath(`${crd.group}/${version}`, crd.plural, resource.namespace);
    const error = await client
      .get(`${collection}/${encodeURIComponent(resource.name)}`, z.object({}))
      .then(() => null, asApiError);
    return { crd: crdName(crd), error };
  }
  return null;
}

export async function observe(discovery: Discovery): Promise<Partial<Inventory>> {
  const { client, catalogue, everyCrd } = discovery;
  const found = await discover(discovery);
  const installation = found.installations?.[OPERATOR_NAME] as AsoInstallation | undefined;
  if (!installation) return found;
  const labelledCrds = everyCrd?.filter((crd) => belongsToAso(crd, catalogue)) ?? null;
  const [rollouts, conversion] = await Promise.all([
    Promise.all(installation.operators.map((operator) => readRollout(client, operator))),
    convertOne(client, labelledCrds ?? [], found.resources ?? []),
  ]);
  const observed: Observed = { ...installation, rollouts, labelledCrds, conversion };
  return { ...found, installations: { [OPERATOR_NAME]: observed } };
}

export function observedIn(inventory: Inventory): Observed | null {
  return installationOf(inventory) as Observed | null;
}
