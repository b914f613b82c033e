import * as z from 'zod';
import { versionShape } from '../../catalogue/builder/crd-facts';
import type { OperatorReader } from '../operator';
import { unknownSchemasOf } from './installed-schemas';
import type { Crd } from './kinds';
import { collectionPath, type ApiClient, type ListResult } from './list';

// One of ASO's CRDs can exceed a megabyte.
const PAGE_SIZE = 40;

const service = z.object({ name: z.string(), namespace: z.string() });
const clientConfig = z.object({ service: service.optional(), caBundle: z.string().optional() });
const webhook = z.object({ clientConfig: clientConfig.optional() });

const crdShape = z.object({
  metadata: z.object({
    uid: z.string().optional(),
    generation: z.number().optional(),
    labels: z.record(z.string(), z.string()).default({}),
  }),
  spec: z.object({
    group: z.string(),
    names: z.object({ kind: z.string(), plural: z.string() }),
    versions: z.array(versionShape),
    conversion: z.object({ webhook: webhook.optional() }).optional(),
  }),
  status: z.object({ storedVersions: z.array(z.string()).nullish() }).optional(),
});

function toCrd({ metadata, spec, status }: z.infer<typeof crdShape>): Crd {
  const storage = spec.versions.filter((version) => version.storage).map(({ name }) => name);
  return {
    group: spec.group,
    ...spec.names,
    served: spec.versions.filter((version) => version.served).map(({ name }) => name),
    listAt: [...new Set([...storage, ...(status?.storedVersions ?? []).toReversed()])],
    revision: `${metadata.uid}/${metadata.generation}`,
    storedVersions: status?.storedVersions ?? [],
    caBundleLength: spec.conversion?.webhook?.clientConfig?.caBundle?.length ?? 0,
    labels: metadata.labels,
    webhookService: spec.conversion?.webhook?.clientConfig?.service ?? null,
  };
}

export function listCrds(
  client: ApiClient,
  main: OperatorReader,
  onCrd: (crd: Crd) => void,
): Promise<ListResult<Crd>> {
  const path = collectionPath('apiextensions.k8s.io/v1', 'customresourcedefinitions', null);
  function toRow(item: z.infer<typeof crdShape>): Crd {
    const crd = toCrd(item);
    const schemas = unknownSchemasOf(crd, item.spec.versions, main);
    if (schemas) crd.schemas = schemas;
    onCrd(crd);
    return crd;
  }
  return client.list({ path, pageSize: PAGE_SIZE, item: crdShape, toRow });
}
