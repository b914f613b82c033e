import type { Catalogue } from '../../catalogue/catalogue';
import type { Conventions, Kind } from '../../catalogue/kind';
import { misspeltKind } from '../../catalogue/spelling';
import { isStorageVersion } from '../../catalogue/versions';
import { splitApiVersion, type GroupKind } from '../../model/group-kind';
import { LAST_APPLIED } from '../../model/keys';
import { lifecycleOf } from '../../model/lifecycle';
import { managedByOf } from '../../model/managed-by';
import { maskObject } from '../../model/masking/mask-object';
import type { Health, Resource } from '../../model/resource';
import type { Listing, LiveSource, ManifestSource } from '../../model/source-object';
import { stableId } from '../../model/stable-id';
import { asList, asObject, asText, setField, type JsonObject } from '../../model/util/json';
import { manifestErrors } from '../validate/field-errors';
import { findUncheckedKeywords } from '../validate/unchecked-keywords';
import { allowForVariables } from '../validate/unknown-values';
import { liveVersionErrors, manifestVersionErrors, misspeltKindError } from '../validate/version-errors';
import { readFieldManagers } from './field-managers';
import { validateLiveFields } from './live-fields';
import { readWriteRecords, writtenVersion } from './written-version';

type Described = ReturnType<NonNullable<Conventions['describe']>>;
type Unnamed = Omit<Resource, 'id' | 'origin'>;

function withoutEmpty(object: JsonObject, leftOut?: string): JsonObject | undefined {
  let kept: JsonObject | undefined;
  for (const key of Object.keys(object))
    if (object[key] !== undefined && key !== leftOut) setField((kept ??= {}), key, object[key]);
  return kept;
}

/** Leaves out last-applied, managedFields and most of the status: they are large, and repeat secret values. */
function worthKeeping({ apiVersion, kind, metadata, spec, status }: JsonObject): JsonObject {
  const { name, namespace, labels, annotations, deletionTimestamp } = asObject(metadata);
  const { id, conditions } = asObject(status);
  const kept = withoutEmpty(asObject(annotations), LAST_APPLIED);
  return {
    apiVersion,
    kind,
    metadata: withoutEmpty({ name, namespace, deletionTimestamp, labels, annotations: kept }),
    spec,
    status: withoutEmpty({ id, conditions }),
  };
}

/** As Kubernetes has it: the owner is the controller among `ownerReferences`, or else the first. */
function describePlainly(object: JsonObject): Described {
  const lifecycle = lifecycleOf(object);
  const link = lifecycle.ownerLinks.find(({ controller }) => controller) ?? lifecycle.ownerLinks[0];
  const owner = link ? { group: link.group, kind: link.kind, name: link.name } : null;
  return { owner, armId: null, azureName: null, lifecycle };
}

/**
 * All that needs no validation. `written` is the object in the shape of its author's version.
 * Callers add to it in place, since spreading it would take a twentieth of a run.
 */
function describe(
  object: JsonObject,
  written: JsonObject,
  groupKind: GroupKind,
  kind: Kind | undefined,
  catalogue: Catalogue,
): Unnamed {
  const document = maskObject(worthKeeping(written), kind);
  const { namespace, name } = asObject(document.metadata);
  const metadata = asObject(object.metadata);
  const { owner, armId, azureName, lifecycle, details } =
    catalogue.conventions.describe?.(document, object, kind) ?? describePlainly(object);
  const resource: Unnamed = {
    operator: catalogue.name,
    group: groupKind.group,
    kind: groupKind.kind,
    namespace: asText(namespace),
    name: asText(name) ?? '(unnamed)',
    version: null,
    otherVersions: [],
    validationErrors: [],
    unverifiedFields: [],
    owner,
    armId,
    azureName,
    health: null,
    lifecycle,
    managedBy: managedByOf(metadata),
    document,
  };
  if (details !== undefined) resource.details = details;
  if (asObject(metadata.labels)['app.kubernetes.io/managed-by'] === 'Helm') resource.isFromChart = true;
  return resource;
}

function stateOf({ status, severity }: JsonObject): Health['state'] {
  if (status === 'True') return 'ready';
  if (status === undefined) return 'unknown';
  if (severity === 'Error') return 'error';
  return severity === 'Info' || status === 'Unknown' ? 'progressing' : 'warning';
}

function healthOf(object: JsonObject): Health {
  const conditions = asList(asObject(object.status).conditions).map(asObject);
  const ready = conditions.find(({ type }) => type === 'Ready') ?? {};
  return { state: stateOf(ready), reason: asText(ready.reason), message: asText(ready.message) };
}

/** Validates and masks an object that was listed at its storage version. */
export function readLiveResource(object: JsonObject, name: LiveSource, catalogue: Catalogue): Resource {
  const { source, listing } = name;
  const kind = catalogue.kind(name);
  const records = readWriteRecords(object, catalogue.conventions);
  const { version, otherVersions } = writtenVersion(object, records, listing, catalogue.conventions);
  const written = version && kind?.versions.get(version.version);
  const stored = kind?.versions.get(listing.version);
  const mayHaveLost = listing.isConverted === true && stored !== written;
  const fields =
    kind && written && validateLiveFields({ object, kind, written, stored, records, mayHaveLost });

  const apiVersion = `${name.group}/${written ? written.name : listing.version}`;
  const { metadata, spec, status } = object;
  const asWritten = { apiVersion, kind: name.kind, metadata, spec: fields?.spec ?? spec, status };
  const resource = describe(object, asWritten, name, kind, catalogue);
  if (kind) Object.assign(resource, readFieldManagers(object, version?.version));
  if (fields) {
    const versionErrors = liveVersionErrors(kind, written, version.evidence);
    resource.validationErrors = [...versionErrors, ...fields.validationErrors];
    resource.unverifiedFields = fields.unverifiedFields;
    Object.assign(resource, findUncheckedKeywords({ spec: fields.spec }, kind, written));
    if (fields.isPartial) resource.partialAt = listing.version;
  }
  return Object.assign(resource, {
    id: stableId(source, name.group, name.kind, resource.namespace, resource.name),
    origin: 'cluster' as const,
    version,
    otherVersions,
    health: healthOf(resource.document),
  });
}

export function readAsWritten(
  object: JsonObject,
  name: GroupKind,
  version: string,
  catalogue: Catalogue,
): Unnamed {
  const claim = { version, evidence: 'manifest' } as const;
  const kind = catalogue.kind(name);
  const written = kind?.versions.get(version);
  const meant = kind ? undefined : misspeltKind(name, version, catalogue);
  const resource = describe(object, object, name, kind ?? meant, catalogue);
  resource.version = claim;
  if (kind && written)
    Object.assign(
      resource,
      allowForVariables(manifestErrors(object, kind, written), object, kind, written),
      findUncheckedKeywords(object, kind, written),
    );
  if (kind) resource.validationErrors.unshift(...manifestVersionErrors(kind, claim));
  if (meant) resource.validationErrors.push(misspeltKindError(claim));
  return resource;
}

/** Only a server sets these, and nobody writes a storage version. */
export function isDump({ metadata, spec }: JsonObject, version: string): boolean {
  const { uid, resourceVersion } = asObject(metadata);
  return (
    Boolean(uid ?? resourceVersion) || (isStorageVersion(version) && 'originalVersion' in asObject(spec))
  );
}

function listingOfDump(kind: Kind | undefined, version: string): Listing {
  const isStored = isStorageVersion(version) || kind?.storage.some(([, stored]) => stored === version);
  // A dump does not say whether ASO has rewritten an old prefix yet; it does in the end.
  const served = [...(kind?.versions.keys() ?? [])].filter((known) => !kind?.conventions?.rewriteOf?.(known));
  return { version, served, isConverted: !isStored };
}

/** Validates and masks an object from a file. */
export function readManifestResource(
  object: JsonObject,
  { source, location }: Omit<ManifestSource, 'lineOf'>,
  catalogue: Catalogue,
): Resource {
  const { group, version } = splitApiVersion(asText(object.apiVersion) ?? '');
  const name = { group, kind: asText(object.kind) ?? '' };
  const read = isDump(object, version)
    ? readLiveResource(
        object,
        { source, ...name, listing: listingOfDump(catalogue.kind(name), version) },
        catalogue,
      )
    : readAsWritten(object, name, version, catalogue);
  const id = stableId(source, group, name.kind, read.namespace, read.name, location.file);
  return Object.assign(read, { id, origin: 'manifest' as const, health: null, location });
}
