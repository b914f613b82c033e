import { createHash } from 'node:crypto';
import * as z from 'zod';
import { comparePreference, isStorageVersion } from '../../catalogue/versions';
import { kindKey } from '../../model/group-kind';
import type { Gap } from '../../model/inventory';
import { groupBy } from '../../model/util/collections';
import type { Readers } from '../operator';
import { asApiError } from './api-error';
import type { ClusterKind } from './kinds';
import type { ApiClient } from './list';

const groupsShape = z.object({
  groups: z.array(z.object({ name: z.string(), versions: z.array(z.object({ version: z.string() })) })),
});

const resourcesShape = z.object({
  resources: z.array(
    z.object({ name: z.string(), kind: z.string(), storageVersionHash: z.string().optional() }),
  ),
});

export type ApiGroup = z.infer<typeof groupsShape>['groups'][number];

type ServedKind = z.infer<typeof resourcesShape>['resources'][number] & { group: string; version: string };

export async function listApiGroups(client: ApiClient): Promise<ApiGroup[]> {
  return (await client.get('/apis', groupsShape)).groups;
}

function hashOf({ group, version, kind }: ServedKind): string {
  return createHash('sha256')
    .update(`${group}/${version}/${kind}`)
    .digest()
    .subarray(0, 8)
    .toString('base64');
}

function toClusterKind(versions: [ServedKind, ...ServedKind[]]): ClusterKind {
  const [{ group, kind, name: plural }] = versions;
  const served = versions.map(({ version }) => version);
  const hub = versions
    .filter((version) => hashOf(version) === version.storageVersionHash)
    .map(({ version }) => version);
  // Discovery does not say which older versions hold objects, so any may.
  const older = served.filter(isStorageVersion).sort(comparePreference);
  const listAt = [...new Set([...hub, ...older])];
  return {
    group,
    kind,
    plural,
    served,
    listAt: listAt.length > 0 ? listAt : served,
    revision: served.join(),
  };
}

/** Finds the kinds in the operators' APIs without reading a CRD, which any signed-in user may do. */
export async function discoverKinds(
  client: ApiClient,
  groups: ApiGroup[],
  operators: Readers,
): Promise<{ kinds: ClusterKind[]; gaps: Gap[] }> {
  const gaps: Gap[] = [];
  async function kindsOf(group: string, version: string): Promise<ServedKind[]> {
    try {
      const { resources } = await client.get(`/apis/${group}/${version}`, resourcesShape);
      return resources
        .filter(({ name }) => !name.includes('/'))
        .map((resource) => ({ ...resource, group, version }));
    } catch (error) {
      const message = `Its kinds could not be discovered: ${asApiError(error).message}.`;
      gaps.push({ reason: 'unreadable', subject: `${group}/${version}`, message });
      return [];
    }
  }

  const served = await Promise.all(
    groups
      .filter(({ name, versions }) =>
        versions.some(({ version }) => operators.some(({ hasApi }) => hasApi(name, version))),
      )
      .flatMap(({ name, versions }) => versions.map(({ version }) => kindsOf(name, version))),
  );
  return { kinds: [...groupBy(served.flat(), kindKey).values()].map(toClusterKind), gaps };
}
