import type { Conventions } from '../../catalogue/kind';
import { isStorageVersion } from '../../catalogue/versions';
import type { Resource, VersionClaim } from '../../model/resource';
import type { Listing } from '../../model/source-object';
import { uniqueBy } from '../../model/util/collections';
import { asObject, asText, type JsonObject } from '../../model/util/json';
import { fieldManagersOf, isHelm } from './field-managers';
import type { WriteRecords } from './write-records';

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
  const fromOriginal: VersionClaim | undefined = original
    ? { version: original, evidence: 'original-version' }
    : undefined;
  // A hand-written kind is stored in the very version that authors write.
  const fromStorage: VersionClaim | undefined =
    isStorageVersion(listing.version) || listing.isConverted
      ? undefined
      : { version: listing.version, evidence: 'stored-object' };

  const best = fromOriginal ?? claims[0] ?? fromStorage;
  if (!best) return { version: null, otherVersions: [] };
  const version = asReconciled(best.version, listing.served, conventions);
  // Helm 3's old entry stays beside its new one, and then says nothing of the release.
  const hasHelmMoved = (): boolean =>
    fieldManagersOf(object).some((entry) => isHelm(entry) && entry.version === version);
  const others = claims.filter((claim) => claim.version !== version && !(isHelm(claim) && hasHelmMoved()));
  return { version: { ...best, version }, otherVersions: uniqueBy(others, (claim) => claim.version) };
}
