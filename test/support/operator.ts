import { setTimeout as sleep } from 'node:timers/promises';
import type { Admin } from './admin';
import type { Crd } from './crds';
import { catalogue, POLICY, SUBSCRIPTION } from './fixtures';
import { eventually } from './loopback';

const FINALIZER = 'serviceoperator.azure.com/finalizer';
const RESOURCE_ID = 'serviceoperator.azure.com/resource-id';

interface Live {
  path: string;
  apiVersion: string;
  kind: string;
  metadata: {
    name: string;
    namespace: string;
    uid: string;
    resourceVersion: string;
    deletionTimestamp?: string;
    finalizers?: string[];
    annotations?: Record<string, string>;
    ownerReferences?: object[];
  };
  spec: {
    originalVersion: string;
    owner?: { name?: string; kind?: string; armId?: string };
    operatorSpec?: { secrets?: Record<string, { name: string }> };
    [field: string]: unknown;
  };
}

const linkTo = ({ apiVersion, kind, metadata: { name, uid } }: Live) => ({ apiVersion, kind, name, uid });

/**
 * Stands in for ASO's reconciler: it claims objects, links them to their owners, writes their exports, and on a
 * deletion follows the object's own policy. Azure is a list of the names that it was told to delete.
 */
export function startOperator(admin: Admin, installed: Crd[]) {
  const state = { crds: installed, azureDeletes: [] as string[], isRunning: true };

  async function list(namespace?: string): Promise<Live[]> {
    const lists = state.crds.map(async ({ spec: { group, names, versions } }) => {
      const base = `/apis/${group}/${versions.find(({ storage }) => storage)!.name}`;
      const { items } = await admin.request('GET', `${base}/${names.plural}`);
      return (items as Live[]).map((item) => ({
        ...item,
        path: `${base}/namespaces/${item.metadata.namespace}/${names.plural}/${item.metadata.name}`,
      }));
    });
    return (await Promise.all(lists))
      .flat()
      .filter(({ metadata }) => (namespace ?? metadata.namespace) === metadata.namespace);
  }

  const patch = ({ path, metadata: { resourceVersion } }: Live, metadata: object) =>
    admin.request('PATCH', path, { metadata: { ...metadata, resourceVersion } });

  async function claim(object: Live, all: Live[]) {
    const { metadata, spec } = object;
    const facts = catalogue.kind({ group: object.apiVersion.split('/')[0], kind: object.kind })!;
    const ownerKind = spec.owner?.kind ?? (typeof facts.owner === 'object' && facts.owner?.kind);
    const owner = all.find(
      (other) =>
        other.kind === ownerKind &&
        other.metadata.name === spec.owner?.name &&
        other.metadata.namespace === metadata.namespace,
    );
    if (spec.owner?.name && (!owner?.metadata.finalizers || owner.metadata.deletionTimestamp)) return;

    for (const { name } of Object.values(spec.operatorSpec?.secrets ?? {})) {
      const secret = { name, namespace: metadata.namespace, ownerReferences: [linkTo(object)] };
      await admin
        .create({ apiVersion: 'v1', kind: 'Secret', metadata: secret, stringData: { key: 'exported' } })
        .catch(async (error) => {
          // ASO refuses to overwrite what it does not own.
          const { ownerReferences } = (
            await admin.request('GET', `/api/v1/namespaces/${metadata.namespace}/secrets/${name}`)
          ).metadata;
          if (ownerReferences?.[0].uid !== metadata.uid) throw error;
        });
    }
    const scope = spec.owner?.armId ?? owner?.metadata.annotations?.[RESOURCE_ID] ?? SUBSCRIPTION;
    await patch(object, {
      finalizers: [FINALIZER],
      annotations: { [RESOURCE_ID]: `${scope}/${facts.plural}/${metadata.name}` },
      ownerReferences: [...(metadata.ownerReferences ?? []), ...(owner ? [linkTo(owner)] : [])],
    });
  }

  async function finalize(object: Live) {
    const { name, namespace, annotations } = object.metadata;
    const policy = annotations?.[POLICY] ?? 'manage';
    await patch(object, { finalizers: null });
    if (policy === 'manage') state.azureDeletes.push(`${namespace}/${name}`);
  }

  const stopped = (async () => {
    while (state.isRunning) {
      // A conflict, or a CRD that is being replaced, is mended by the next round.
      const all = await list().catch(() => []);
      for (const object of all) {
        const { deletionTimestamp, finalizers } = object.metadata;
        if (deletionTimestamp && finalizers?.includes(FINALIZER)) await finalize(object).catch(() => {});
        else if (!deletionTimestamp && !finalizers) await claim(object, all).catch(() => {});
      }
      await sleep(100);
    }
  })();

  return {
    list,
    azureDeletesIn: (namespace: string) =>
      state.azureDeletes
        .filter((name) => name.startsWith(`${namespace}/`))
        .map((name) => name.split('/')[1])
        .sort(),
    async upgradeTo(crds: Crd[]) {
      for (const crd of crds) await admin.replaceCrd(crd);
      state.crds = crds;
    },
    untilClaimed: (namespace: string) =>
      eventually(async () => {
        const unclaimed = (await list(namespace)).filter(({ metadata }) => !metadata.finalizers);
        if (unclaimed.length > 0)
          throw new Error(`Not claimed: ${unclaimed.map(({ metadata }) => metadata.name)}`);
      }),
    async stop() {
      state.isRunning = false;
      await stopped;
    },
  };
}
