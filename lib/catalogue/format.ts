import type { GroupKind } from '../model/group-kind';
import type { History, ReleaseSpan } from '../model/release';
import type { SchemaOf, SecretReferenceShape } from '../model/schema';

export const CATALOGUE_FORMAT_VERSION = 1;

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
