import { kindKey } from '../../model/group-kind';
import { compareText, groupBy } from '../../model/util/collections';
import { asObject } from '../../model/util/json';
import { UserError } from '../../model/util/user-error';
import {
  CATALOGUE_FORMAT_VERSION,
  type GroupFile,
  type IndexFile,
  type KindDetail,
  type VersionDetail,
} from '../format';
import { readCrdFacts, type CrdFacts } from './crd-facts';
import { recordCrd, recordRemovals, type KindRecord, type VersionRecord } from './kind-record';
import type { Bundle } from './read-bundles';
import { createSchemaTable, type SchemaTable } from './schema-table';
import { findSecretFields } from './secret-fields';

export interface GeneratedCatalogue {
  index: IndexFile;
  groups: Map<string, GroupFile>;
}

function crdsOf({ release, documents }: Bundle): Map<string, CrdFacts> {
  const crds = documents.filter((document) => asObject(document).kind === 'CustomResourceDefinition');
  if (crds.length === 0) throw new UserError(`The bundle of ${release} holds no CustomResourceDefinition`);
  return new Map(crds.map(readCrdFacts).map((crd) => [kindKey(crd), crd]));
}

function mapVersions<Value>(
  record: KindRecord,
  convert: (version: VersionRecord) => Value,
): Record<string, Value> {
  const sorted = [...record.versions].sort(([left], [right]) => compareText(left, right));
  return Object.fromEntries(sorted.map(([name, version]) => [name, convert(version)]));
}

function toKindDetail(record: KindRecord, table: SchemaTable): KindDetail {
  const everySpec = [...record.versions.values()].flatMap(({ specs }) => specs.map(([, spec]) => spec));
  return {
    secretFields: findSecretFields(everySpec),
    versions: mapVersions<VersionDetail>(record, ({ specs, removedStatus }) => ({
      spec: specs.map(([release, spec]) => [release, table.rowOf(spec)]),
      ...(removedStatus.length > 0 && { removedStatus }),
    })),
  };
}

function toGroupFile(records: KindRecord[]): GroupFile {
  const table = createSchemaTable();
  const kinds = Object.fromEntries(records.map((record) => [record.facts.kind, toKindDetail(record, table)]));
  return { formatVersion: CATALOGUE_FORMAT_VERSION, hasAllKeywords: true, kinds, schemas: table.rows };
}

/** Bundles must come oldest first. */
export function buildCatalogue(bundles: Iterable<Bundle>): GeneratedCatalogue {
  const releases: string[] = [];
  const records = new Map<string, KindRecord>();
  for (const bundle of bundles) {
    const { release } = bundle;
    const crds = crdsOf(bundle);
    releases.push(release);
    for (const [key, crd] of crds) records.set(key, recordCrd(records.get(key), release, crd));
    for (const [key, record] of records) recordRemovals(record, release, crds.get(key));
  }

  const sorted = [...records.values()].sort(
    (left, right) =>
      compareText(left.facts.group, right.facts.group) || compareText(left.facts.kind, right.facts.kind),
  );
  const kinds = sorted.map((record) => ({
    ...record.facts,
    versions: mapVersions(record, ({ served }) => served),
  }));
  const groups = [...groupBy(sorted, (record) => record.facts.group)];
  return {
    index: { formatVersion: CATALOGUE_FORMAT_VERSION, releases, kinds },
    groups: new Map(groups.map(([group, members]) => [group, toGroupFile(members)])),
  };
}
