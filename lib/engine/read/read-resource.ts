import type { Catalogue } from '../../catalogue/catalogue';
import type { Kind } from '../../catalogue/kind';
import type { GroupKind } from '../../catalogue/format';
import { producersOf } from '../../model/producers';
import { stableId } from '../../model/stable-id';
import type { Location, Resource } from '../../model/inventory';
import { maskObject } from '../../model/masking/mask-object';
import { asObject, asText, setField, type JsonObject } from '../../model/util/json';
import { azureNameOf } from '../../operators/aso/azure-name';
import { readFieldManagers } from './field-managers';
import { manifestRejections } from '../validate/field-errors';
import { healthOf } from './health';
import { ANNOTATIONS } from '../../operators/aso/keys';
import { lifecycleOf } from '../../operators/aso/lifecycle';
import { judgeLiveFields } from './live-fields';
import { ownerOf } from '../../operators/aso/owner';
import { misspeltKind } from '../../catalogue/spelling';
import { findUncheckedKeywords } from '../validate/unchecked-keywords';
import { allowForVariables } from '../validate/unknown-values';
import {
  liveVersionRejections,
  manifestVersionRejections,
  misspeltKindRejection,
} from '../validate/version-errors';
import { isStorageVersion, rewriteOf, splitApiVersion } from '../../catalogue/versions';
import { readWriteRecords } from './write-records';
import { writtenVersion, type Listing } from './written-version';

type Description = Pick<
  Resource,
  'namespace' | 'name' | 'owner' | 'armId' | 'azureName' | 'document' | 'producers' | 'isFromChart'
>;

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
  const kept = withoutEmpty(asObject(annotations), ANNOTATIONS.lastApplied);
  return {
    apiVersion,
    kind,
    metadata: withoutEmpty({ name, namespace, deletionTimestamp, labels, annotations: kept }),
    spec,
    status: withoutEmpty({ id, conditions }),
  };
}

/** Whatever comes from the spec is read from the masked copy, so none of it can hold a secret. */
function describe(object: JsonObject, kind: Kind | undefined): Description {
  const document = maskObject(worthKeeping(object), kind);
  const { namespace, name, annotations } = asObject(document.metadata);
  return {
    namespace: asText(namespace),
    name: asText(name) ?? '(unnamed)',
    owner: ownerOf(document, kind),
    armId: asText(asObject(annotations)[ANNOTATIONS.resourceId]) ?? asText(asObject(document.status).id),
    azureName: kind ? azureNameOf(document, kind) : null,
    producers: producersOf(asObject(object.metadata)),
    ...(asObject(asObject(object.metadata).labels)['app.kubernetes.io/managed-by'] === 'Helm' && {
      isFromChart: true,
    }),
    document,
  };
}

export interface LiveSource extends GroupKind {
  source: string;
  listing: Listing;
}

/** Judges and masks an object that was listed at its storage version. */
export function readLiveResource(
  object: JsonObject,
  { source, listing, ...name }: LiveSource,
  catalogue: Catalogue,
): Resource {
  const kind = catalogue.kind(name);
  const records = readWriteRecords(object);
  const { version, otherVersions } = writtenVersion(object, records, listing);
  const written = version && kind?.versions.get(version.version);
  const stored = kind?.versions.get(listing.version);
  const mayHaveLost = listing.isConverted === true && stored !== written;
  const fields = kind && written && judgeLiveFields({ object, kind, written, stored, records, mayHaveLost });

  const apiVersion = `${name.group}/${written ? written.name : listing.version}`;
  const description = describe(
    { ...object, apiVersion, kind: name.kind, spec: fields?.spec ?? object.spec },
    kind,
  );
  return {
    id: stableId(source, name.group, name.kind, description.namespace, description.name),
    origin: 'cluster',
    group: name.group,
    kind: name.kind,
    ...description,
    // Exports that the written version has no place for are made all the same.
    lifecycle: lifecycleOf(object),
    version,
    otherVersions,
    ...(kind && readFieldManagers(object, version?.version)),
    rejections: fields
      ? [...liveVersionRejections(kind, written, version.evidence), ...fields.rejections]
      : [],
    unverifiedFields: fields?.unverifiedFields ?? [],
    ...(fields && findUncheckedKeywords({ spec: fields.spec }, kind, written)),
    health: healthOf(description.document),
  };
}

export function readAsWritten(
  object: JsonObject,
  name: GroupKind,
  version: string,
  catalogue: Catalogue,
): Omit<Resource, 'id' | 'origin'> {
  const claim = { version, evidence: 'manifest' } as const;
  const kind = catalogue.kind(name);
  const written = kind?.versions.get(version);
  const fields =
    kind && written && allowForVariables(manifestRejections(object, kind, written), object, kind, written);
  const meant = kind ? undefined : misspeltKind(name, version, catalogue);
  return {
    group: name.group,
    kind: name.kind,
    ...describe(object, kind ?? meant),
    ...fields,
    ...(fields && findUncheckedKeywords(object, kind, written)),
    lifecycle: lifecycleOf(object),
    version: claim,
    otherVersions: [],
    rejections: [
      ...(kind ? manifestVersionRejections(kind, claim) : []),
      ...(meant ? [misspeltKindRejection(claim)] : []),
      ...(fields?.rejections ?? []),
    ],
    unverifiedFields: [],
    health: null,
  };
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
  const served = [...(kind?.versions.keys() ?? [])].filter((known) => !rewriteOf(known));
  return { version, served, isConverted: !isStored };
}

/** Judges and masks an object from a file. */
export function readManifestResource(
  object: JsonObject,
  source: string,
  location: Location,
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
