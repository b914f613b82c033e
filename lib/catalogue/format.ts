import type { ReleaseSpan } from '../model/release';
import type { SchemaOf } from '../model/schema';

export const CATALOGUE_FORMAT_VERSION = 1;

export interface GroupKind {
  group: string;
  kind: string;
}

/** A value at each release that changed it, oldest first. */
export type History<Value> = [release: string, value: Value][];

export interface KindFacts extends GroupKind {
  plural: string;
  /** `any` for extension kinds, whose objects name their owner's kind. */
  owner: GroupKind | 'any' | null;
  armType: string | null;
  /** The only name that Azure allows, such as `default`. */
  fixedName: string | null;
  served: ReleaseSpan;
  storage: History<string>;
  versions: Record<string, ReleaseSpan>;
}

/** `index.json`: small, and always loaded. */
export interface IndexFile {
  formatVersion: number;
  /** The releases whose CRDs were read. */
  releases: string[];
  kinds: KindFacts[];
}

/** `key`: a `{name, key}` reference to one value of a Secret. `map`: a `{name}` reference to all of it. */
export type SecretReferenceShape = 'key' | 'map';

export interface VersionDetail {
  /** Row numbers in `schemas`. */
  spec: History<number>;
  removedStatus?: History<string[]>;
}

export interface KindDetail {
  /** Paths that are a Secret reference in any version of any release. */
  secretFields: Record<string, SecretReferenceShape>;
  versions: Record<string, VersionDetail>;
}

/** `groups/<group>.json`: loaded when an object of the group is met. */
export interface GroupFile {
  formatVersion: number;
  /** Absent where the builder kept only types, required fields and the basic limits. */
  hasAllKeywords?: true;
  kinds: Record<string, KindDetail>;
  /** Each distinct subtree once, children before their parents. */
  schemas: SchemaOf<number>[];
}

export const ADDED_RELEASE_FORMAT_VERSION = 1;

/** What `catalogue add` stores: a catalogue of one release. Users keep these, so every later version must open them. */
export interface AddedReleaseFile {
  formatVersion: number;
  release: string;
  index: IndexFile;
  groups: Record<string, GroupFile>;
}

export function kindKey({ group, kind }: GroupKind): string {
  return `${kind}.${group}`;
}
