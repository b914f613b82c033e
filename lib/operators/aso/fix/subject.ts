import type { Catalogue } from '../../../catalogue/catalogue';
import type { ApiVersion, Kind } from '../../../catalogue/kind';
import { isDump } from '../../../engine/read/read-resource';
import { splitApiVersion } from '../../../model/group-kind';
import type { Pin } from '../../../model/inventory';
import { covers, type Upgrade } from '../../../model/release';
import type { FieldPath } from '../../../model/util/field-path';
import { asObject, asText, type JsonObject } from '../../../model/util/json';
import type { Found } from '../../../sources/files/found';
import type { Part } from '../../../sources/render/located';
import type { Place, TextFile } from './text-file';

export interface Environment {
  name: string;
  /** Whether the user asked for it. */
  isNamed: boolean;
  /** What its builds read. None for plain files. */
  files: Set<TextFile>;
}

/** An ASO object as one environment applies it. */
export interface Subject {
  /** The same after an edit. */
  id: string;
  found: Found;
  kind: Kind;
  version: ApiVersion;
  environment: Environment;
  releases: Upgrade & { catalogue: Catalogue; pin?: Pin };
  placeOf: (field: FieldPath, part?: Part) => Place;
  /** The object in its file, where that is applied as it stands. */
  written?: Found;
}

export function nameIn(value: JsonObject): string {
  return asText(asObject(value.metadata).name) ?? '';
}

export function writtenId({ real }: TextFile, index: number): string {
  return `${index} ${real}`;
}

export function writtenPlaces(file: TextFile, written: Found): Pick<Subject, 'placeOf' | 'written'> {
  return { written, placeOf: (field) => ({ file, line: written.lineOf(field) }) };
}

export function apiOf(value: JsonObject, catalogue: Catalogue): Pick<Subject, 'kind' | 'version'> | null {
  const { group, version: name } = splitApiVersion(asText(value.apiVersion) ?? '');
  const kind = catalogue.kind({ group, kind: asText(value.kind) ?? '' });
  const version = kind?.versions.get(name);
  return kind && version ? { kind, version } : null;
}

export function subjectOf(object: Omit<Subject, 'kind' | 'version'>): Subject[] {
  const { found, releases } = object;
  const api = apiOf(found.value, releases.catalogue);
  // A dump is a record, and a kind that the target lacks has nowhere to go.
  if (!api || isDump(found.value, api.version.name) || !covers(api.kind.served, releases.target)) return [];
  return [{ ...object, ...api }];
}
