import type { Catalogue } from '../../../catalogue/catalogue';
import { readAsWritten, readLiveResource } from '../../../engine/read/read-resource';
import { splitApiVersion } from '../../../model/group-kind';
import type { ManagedBy, Resource } from '../../../model/resource';
import type { LiveSource } from '../../../model/source-object';
import { stableId, withDistinctIds } from '../../../model/stable-id';
import { EACH_ITEM, valuesAt } from '../../../model/util/field-path';
import { asObject, asText, isObject, type JsonObject } from '../../../model/util/json';

const EMBEDDING_PATHS = [
  ['spec', 'resources', EACH_ITEM],
  ['spec', 'template', 'spec', 'resources', EACH_ITEM],
];

/** The list is for ASO objects alone, so one that the catalogue cannot place is kept, and becomes a gap. */
function readEmbedded(object: JsonObject, host: Resource, catalogue: Catalogue): Resource {
  const { group, version } = splitApiVersion(asText(object.apiVersion) ?? '');
  const read = readAsWritten(object, { group, kind: asText(object.kind) ?? '' }, version, catalogue);
  const manager: ManagedBy = {
    tool: 'capz',
    group: host.group,
    kind: host.kind,
    namespace: host.namespace,
    name: host.name,
  };
  return {
    ...read,
    id: stableId(host.id, read.group, read.kind, read.name),
    origin: 'manifest',
    namespace: host.namespace,
    host: host.id,
    managedBy: [manager],
    // CAPZ and ClusterClass patches fill fields in, so only what a release changes counts.
    validationErrors: read.validationErrors.filter(
      ({ acceptedBefore, problem }) => acceptedBefore || problem === 'version',
    ),
  };
}

/** A CAPZ object and the ASO objects inside it, which are manifests that CAPZ will apply. */
export function readCapzHost(object: JsonObject, origin: LiveSource, catalogue: Catalogue): Resource[] {
  const host = readLiveResource({ metadata: asObject(object.metadata) }, origin, catalogue);
  const embedded = EMBEDDING_PATHS.flatMap((path) => valuesAt(object, path))
    .filter(isObject)
    .map((inner) => readEmbedded(inner, host, catalogue));
  return embedded.length > 0 ? [{ ...host, health: null }, ...withDistinctIds(embedded)] : [];
}
