import type { Conventions } from '../../catalogue/kind';
import { isStorageVersion } from '../../catalogue/versions';
import { splitApiVersion } from '../../model/group-kind';
import { LAST_APPLIED } from '../../model/keys';
import { maskName } from '../../model/masking/shapes';
import type { VersionClaim } from '../../model/resource';
import { asObject, asText, parseJson, type JsonObject } from '../../model/util/json';
import { managedFieldsOf } from './field-managers';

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

function readLastApplied(metadata: JsonObject): WriteRecords['lastApplied'] {
  const object = asObject(parseJson(asText(asObject(metadata.annotations)[LAST_APPLIED]) ?? ''));
  const version = authorVersion(object.apiVersion);
  return version === null ? null : { version, evidence: 'last-applied', object };
}

function readManagedFields(metadata: JsonObject, ownManager?: string): WriteRecords['managedFields'] {
  return managedFieldsOf(metadata).flatMap((entry) => {
    const version = authorVersion(entry.apiVersion);
    const manager = maskName(asText(entry.manager) ?? 'unknown');
    const fields = asObject(entry.fieldsV1);
    const byAuthor = manager !== ownManager && !entry.subresource && 'f:spec' in fields;
    return version !== null && byAuthor
      ? [{ version, evidence: 'managed-fields' as const, manager, fields }]
      : [];
  });
}

export function readWriteRecords(object: JsonObject, { fieldManager }: Conventions): WriteRecords {
  const metadata = asObject(object.metadata);
  return { lastApplied: readLastApplied(metadata), managedFields: readManagedFields(metadata, fieldManager) };
}
