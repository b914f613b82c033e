import type { Conventions } from '../../catalogue/kind';
import { isStorageVersion } from '../../catalogue/versions';
import { splitApiVersion } from '../../model/group-kind';
import { LAST_APPLIED } from '../../model/keys';
import { maskName } from '../../model/masking/shapes';
import type { Resource, VersionClaim } from '../../model/resource';
import type { Listing } from '../../model/source-object';
import { uniqueBy } from '../../model/util/collections';
import { asObject, asText, parseJson, type JsonObject } from '../../model/util/json';
import { fieldManagersOf, isHelm, managedFieldsOf } from './field-managers';

/** What Kubernetes remembers of the author's own writes, in the author's own API version. */
export interface WriteRecords {
  /** Holds secret values in plain text: use it and drop it. */
  lastApplied: (VersionClaim & { object: JsonObject }) | null;
  /** The newest first. */
  managedFields: (VersionClaim & { fields: JsonObject })[];
}

function authorVersion(apiVersion: unknown): string | null {
  const { version } = splitApiVersion(asText(apiVersion) ?? '');
  return version === '' || isStorageVersion(version) ? null : version;
}

export function readWriteRecords(object: JsonObject, { fieldManager }: Conventions): WriteRecords {
  const metadata = asObject(object.metadata);
  const managedFields = managedFieldsOf(metadata).flatMap((entry): WriteRecords['managedFields'] => {
    const version = authorVersion(entry.apiVersion);
    const manager = maskName(asText(entry.manager) ?? 'unknown');
    const fields = asObject(entry.fieldsV1);
    const byAuthor = manager !== fieldManager && !entry.subresource && 'f:spec' in fields;
    return version !== null && byAuthor ? [{ version, evidence: 'managed-fields', manager, fields }] : [];
  });
  const applied = asObject(parseJson(asText(asObject(metadata.annotations)[LAST_APPLIED]) ?? '{}'));
  const version = authorVersion(applied.apiVersion);
  return {
    managedFields,
    lastApplied: version ? { version, evidence: 'last-applied', object: applied } : null,
  };
}

/** ASO rewrites an alpha or beta prefix once its own release has dropped that version. */
function asReconciled(version: string, served: string[], { rewriteOf }: Conventions): string {
  const rewritten = rewriteOf?.(version) ?? null;
  return rewritten !== null && !served.includes(version) && served.includes(rewritten) ? rewritten : version;
}

/** The version that a live object is validated against. The version that the server answered in is no evidence. */
export function writtenVersion(
  object: JsonObject,
  { lastApplied, managedFields }: WriteRecords,
  listing: Listing,
  conventions: Conventions,
): Pick<Resource, 'version' | 'otherVersions'> {
  const original = asText(asObject(object.spec).originalVersion);
  const claims: VersionClaim[] = [
    ...managedFields.map(({ version, evidence, manager }) => ({ version, evidence, manager })),
    ...(lastApplied ? [{ version: lastApplied.version, evidence: lastApplied.evidence }] : []),
  ];
  // A hand-written kind is stored in the very version that authors write.
  const isAsStored = !isStorageVersion(listing.version) && !listing.isConverted;
  const best: VersionClaim | false = original
    ? { version: original, evidence: 'original-version' }
    : (claims[0] ?? (isAsStored && { version: listing.version, evidence: 'stored-object' }));
  if (!best) return { version: null, otherVersions: [] };
  const version = asReconciled(best.version, listing.served, conventions);
  // Helm 3's old entry stays beside its new one, and then says nothing of the release.
  const hasHelmMoved = (): boolean =>
    fieldManagersOf(object).some((entry) => isHelm(entry) && entry.version === version);
  const others = claims.filter((claim) => claim.version !== version && !(isHelm(claim) && hasHelmMoved()));
  return { version: { ...best, version }, otherVersions: uniqueBy(others, (claim) => claim.version) };
}
