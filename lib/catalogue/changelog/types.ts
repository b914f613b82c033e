import type { GroupKind } from '../../model/group-kind';
import type { ReleaseSpan } from '../../model/release';

export const CHANGELOG_SCHEMA_VERSION = 1;

export type Scalar = string | number | boolean;

/** Null where there is no such limit. A list is an enum that came or went as a whole. */
export type LimitValue = Scalar | Scalar[] | null;

/** How a field or property that both versions have differs. */
export type Difference =
  | { change: 'retyped'; from: string; to: string }
  | { change: 'values'; added: Scalar[]; removed: Scalar[] }
  | { change: 'limit'; limit: string; from: LimitValue; to: LimitValue }
  | { change: 'required' | 'optional' };

export type FieldDifference =
  Difference | { change: 'added'; type: string; isRequired: boolean } | { change: 'removed'; type: string };

export type FieldChange = FieldDifference & {
  /** Reads `spec.pools[].labels.*`: `[]` is every entry of a list, and `*` every value of a map. */
  path: string;
  /** The change in plain words, without the path. */
  summary: string;
  /** Whether a spec that fitted before could be refused. Any new pattern counts. */
  isBreaking: boolean;
  /** Given a document: whether it sets the field. */
  isSet?: boolean;
  /** Given a document: whether it lacks a field that is now required, in an object that it has. */
  isMissing?: boolean;
};

/** Releases change a version's schema too, so each side names the one whose schema was used. */
export interface ComparedVersion {
  version: string;
  release: string;
}

export interface Comparison {
  from: ComparedVersion;
  to: ComparedVersion;
  /** The same API under another prefix. */
  isTwin: boolean;
  changes: FieldChange[];
}

/** The breaking changes that a release made to a version without renaming it. */
export interface Revision {
  release: string;
  changes: FieldChange[];
}

export interface VersionEntry {
  version: string;
  /** As in `2024-04-02-preview`. Null for a kind that ARM does not have. */
  armApiVersion: string | null;
  isPreview: boolean;
  served: ReleaseSpan;
  /** The catalogue's releases within `served`, oldest first. */
  releases: string[];
  /** Null without a source. */
  resources: number | null;
  /** Against its predecessor. Null for the oldest. */
  comparison: Comparison | null;
  /** For a stable version that follows a preview: against the stable one before that. */
  stableComparison: Comparison | null;
  /** Newest first. */
  revisions: Revision[];
}

/** The user's resources of one kind. */
export interface Usage {
  /** `namespaces` is null for all. */
  sources: { name: string; namespaces: string[] | null }[];
  total: number;
  byVersion: Record<string, number>;
  /** Those whose version is unknown, or is none of the log's. */
  unplaced: number;
  /** With any gap, the counts may be short. */
  gaps: { source: string; reason: string; subject: string }[];
}

interface KindResult extends GroupKind {
  schemaVersion: typeof CHANGELOG_SCHEMA_VERSION;
  /** Null without a source. */
  usage: Usage | null;
}

export interface KindChangelog extends KindResult {
  armType: string | null;
  /** The newest release whose schemas are known. A later one may have more versions. */
  schemasThrough: string;
  /** Newest first. */
  versions: VersionEntry[];
}

export interface KindComparison extends KindResult, Comparison {}

export type PropertyDifference = Difference | { change: 'read-only' | 'writable' };

/** What Microsoft's form hides. The property `*` is every value of a map. */
export type ArmDetail = PropertyDifference & {
  type: string;
  property: string;
  summary: string;
  isReadOnly: boolean;
};

export interface KindVersion extends GroupKind {
  version: string;
  served: ReleaseSpan;
}

/** The first four keys are Microsoft's form. */
export interface ArmEntry {
  apiVersion: string;
  added: string[];
  removed: string[];
  updated: { type: string; change: 'added' | 'removed'; property: string }[];
  /** Those of the above that only Azure sets. `property` is null for a whole type. */
  readOnly: { type: string; property: string | null }[];
  details: ArmDetail[];
  asoVersions: KindVersion[];
  /** The oldest tracked version has nothing to be compared with. */
  isOldest: boolean;
}

export interface ArmChangelog {
  armType: string;
  /** Newest first. */
  entries: ArmEntry[];
  /** API versions that ASO offers and Azure's type data lacks. */
  untracked: Pick<ArmEntry, 'apiVersion' | 'asoVersions'>[];
}
