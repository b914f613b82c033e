import type { Catalogue } from '../../catalogue/catalogue';
import { lifecycleOf } from '../../model/lifecycle';
import { managedByOf } from '../../model/managed-by';
import type { Health, Resource } from '../../model/resource';
import { stableId, withDistinctIds } from '../../model/stable-id';
import { valuesAt } from '../../model/util/field-path';
import { asList, asObject, asText, type JsonObject } from '../../model/util/json';
import type { Operator } from '../operator';
import type { Details, Rendered } from './details';
import { GROUP, OPERATOR_NAME } from './keys';
import { maskDocument } from './mask';
import { placesIn } from './places';
import { readDetails } from './read-details';
import { managedByInstance } from './renderings';

const STATES = new Map<unknown, Health['state']>([
  ['Valid', 'ready'],
  ['Ready', 'ready'],
  ['Invalid', 'error'],
  ['Error', 'error'],
  ['Failed', 'error'],
]);

function healthOf({ status }: JsonObject): Health {
  const { phase, conditions } = asObject(status);
  // A frozen instance is as it should be.
  const failed = asList(conditions)
    .map(asObject)
    .find((condition) => condition.status === 'False' && condition.reason !== 'Frozen');
  return { state: STATES.get(phase) ?? 'unknown', reason: asText(failed?.reason), message: null };
}

function describe(
  object: JsonObject,
  catalogue: Catalogue,
): Omit<Resource, 'id' | 'origin'> & { details: Details } {
  const document = maskDocument(object);
  const text = (...path: string[]): string | null => asText(valuesAt(document, path)[0]);
  return {
    operator: OPERATOR_NAME,
    group: GROUP,
    kind: text('kind') ?? '',
    namespace: text('metadata', 'namespace'),
    name: text('metadata', 'name') ?? '(unnamed)',
    version: { version: text('apiVersion')?.split('/')[1] ?? '', evidence: 'manifest' },
    otherVersions: [],
    validationErrors: [],
    unverifiedFields: [],
    owner: null,
    armId: null,
    azureName: null,
    health: null,
    lifecycle: lifecycleOf({ metadata: object.metadata }),
    managedBy: managedByOf(asObject(object.metadata)),
    details: readDetails(object, catalogue),
    document,
  };
}

/** Objects of other kinds are never read, since they may be Secrets. The status names them. */
function listedBy(instance: Resource, entry: Rendered): Resource {
  const { group, kind, namespace, name } = entry;
  return {
    ...instance,
    id: stableId(instance.id, group, kind, namespace, name),
    ...entry,
    host: instance.id,
    version: null,
    health: null,
    lifecycle: lifecycleOf({}),
    managedBy: [managedByInstance(instance)],
    details: { type: 'listed' },
    document: { kind, metadata: { name, ...(namespace && { namespace }) } },
  };
}

export const readLive: Operator['readLive'] = (object, { source, kind, listing: { version } }, catalogue) => {
  const read = describe({ ...object, apiVersion: `${GROUP}/${version}`, kind }, catalogue);
  const resource: Resource = {
    id: stableId(source, GROUP, kind, read.namespace, read.name),
    origin: 'cluster',
    ...read,
    version: { version, evidence: 'stored-object' },
    health: healthOf(read.document),
  };
  const unread = (read.details.type === 'instance' ? read.details.rendered : []).filter(
    (entry) => entry.group !== GROUP && !catalogue.kind(entry),
  );
  return [resource, ...withDistinctIds(unread.map((entry) => listedBy(resource, entry)))];
};

export const readManifest: Operator['readManifest'] = (object, { source, location, lineOf }, catalogue) => {
  const read = describe(object, catalogue);
  // The first place of each path wins.
  const lines = placesIn(read.details)
    .toReversed()
    .map(({ path, at, line }): [string, number] => [path, lineOf(at, line ?? undefined)]);
  return {
    id: stableId(source, GROUP, read.kind, read.namespace, read.name, location.file),
    origin: 'manifest',
    ...read,
    location,
    lines: Object.fromEntries(lines),
  };
};
