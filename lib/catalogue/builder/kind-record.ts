import { kindKey } from '../../model/group-kind';
import type { History, ReleaseSpan } from '../../model/release';
import type { Schema } from '../../model/schema';
import { formatPath } from '../../model/util/field-path';
import { UserError } from '../../model/util/user-error';
import type { KindFacts } from '../format';
import { diffSchemas } from '../schema-diff';
import { isStorageVersion } from '../versions';
import type { CrdFacts, CrdVersion } from './crd-facts';

export interface VersionRecord {
  served: ReleaseSpan;
  specs: History<Schema>;
  removedStatus: History<string[]>;
  latestStatus: Schema;
}

/** What the bundles read so far say of one kind. */
export interface KindRecord {
  facts: Omit<KindFacts, 'versions'>;
  versions: Map<string, VersionRecord>;
}

function appendIfChanged<Value>(history: History<Value>, release: string, value: Value): void {
  if (JSON.stringify(history.at(-1)?.[1]) !== JSON.stringify(value)) history.push([release, value]);
}

function recordVersion(record: KindRecord, release: string, { name, spec, status }: CrdVersion): void {
  const version = record.versions.get(name) ?? {
    served: { from: release, until: null },
    specs: [],
    removedStatus: [],
    latestStatus: status,
  };
  if (version.served.until !== null) {
    throw new UserError(
      `${release} serves ${kindKey(record.facts)} ${name}, which ${version.served.until} lacks. Is that bundle whole?`,
    );
  }
  appendIfChanged(version.specs, release, spec);

  const removed = diffSchemas(version.latestStatus, status, ['status']).filter(
    ({ change }) => change === 'removed',
  );
  // Nobody reads a storage version's status, and it repeats its twin's.
  if (removed.length > 0 && !isStorageVersion(name)) {
    version.removedStatus.push([release, removed.map(({ pattern }) => formatPath(pattern))]);
  }
  record.versions.set(name, { ...version, latestStatus: status });
}

export function recordCrd(previous: KindRecord | undefined, release: string, crd: CrdFacts): KindRecord {
  const { versions, ...facts } = crd;
  const record: KindRecord = {
    facts: {
      ...facts,
      served: previous?.facts.served ?? { from: release, until: null },
      storage: previous?.facts.storage ?? [],
    },
    versions: previous?.versions ?? new Map<string, VersionRecord>(),
  };
  for (const version of versions) {
    recordVersion(record, release, version);
    if (version.storage) appendIfChanged(record.facts.storage, release, version.name);
  }
  return record;
}

/** Ends the spans of whatever a release no longer serves; `crd` is undefined when it drops the kind. */
export function recordRemovals(record: KindRecord, release: string, crd: CrdFacts | undefined): void {
  if (!crd) record.facts.served.until ??= release;
  for (const [name, { served }] of record.versions) {
    if (!crd?.versions.some((version) => version.name === name)) served.until ??= release;
  }
}
