import type { GroupKind } from '../catalogue/format';
import type { ReleaseSpan } from '../catalogue/release';
import type { Violation } from '../catalogue/validate';
import type { FieldPath } from '../shared/field-path';
import type { JsonObject } from '../shared/json';

export type GapReason =
  | 'forbidden'
  | 'conversion-webhook'
  | 'unreadable'
  | 'unreachable'
  | 'crds-unreadable'
  | 'not-installed'
  | 'unknown-kind'
  | 'unknown-version'
  | 'field-unverified'
  | 'installed-unknown'
  | 'no-schemas'
  | 'downgrade'
  | 'parse-error'
  | 'embedded-object'
  | 'nothing-read';

/** Something that could not be read or judged. One gap is enough to withhold `ready`. */
export interface Gap {
  reason: GapReason;
  subject: string;
  message: string;
}

/** Where a version or a field was seen. */
export type Evidence =
  'manifest' | 'original-version' | 'stored-object' | 'last-applied' | 'managed-fields' | 'metadata-name';

export interface VersionClaim {
  version: string;
  evidence: Evidence;
  /** The field manager, for a claim from managedFields. */
  manager?: string;
}

/** One thing wrong with an object, and the releases that refuse it. It does not depend on the upgrade. */
export interface Rejection extends ReleaseSpan {
  problem: Violation['problem'] | 'kind' | 'version';
  path: FieldPath;
  demand: string;
  /** The API version under which it was judged. */
  version: string;
  /** Whether the release before `from` accepts it; if not, no upgrade is to blame. */
  acceptedBefore: boolean;
  evidence: Evidence;
  /** Seen only in a record of an earlier write, which the object itself contradicts. */
  mayBeStale?: boolean;
}

/** A field that a release changes, and that the object may or may not set. */
export interface UnverifiedField {
  path: string;
  release: string;
}

export interface Health {
  state: 'ready' | 'progressing' | 'warning' | 'error' | 'unknown';
  reason: string | null;
  message: string | null;
}

export type OwnerReference = (GroupKind & { name: string }) | { armId: string };

export interface Location {
  file: string;
  line: number;
}

/** An ASO object, judged and then masked. Nothing in it is secret. */
export interface Resource extends GroupKind {
  id: string;
  origin: 'cluster' | 'manifest';
  namespace: string | null;
  name: string;
  version: VersionClaim | null;
  /** Records of earlier writes that name another version. */
  otherVersions: VersionClaim[];
  rejections: Rejection[];
  unverifiedFields: UnverifiedField[];
  owner: OwnerReference | null;
  armId: string | null;
  /** Null where the name in Azure cannot be told from the object. */
  azureName: string | null;
  health: Health | null;
  location?: Location;
  /** In the shape of the version that the author wrote. */
  document: JsonObject;
}

export interface ReleaseSign {
  from: 'image' | 'deployment-label' | 'crd-label' | 'object-label';
  release: string;
  subject: string;
}

export interface Installation {
  /** What the cluster says of its release, the most trusted first. */
  signs: ReleaseSign[];
}

/** A kind whose objects could not be listed, in one namespace or (null) in any. */
export interface UnreadKind extends GroupKind {
  namespace: string | null;
}

export interface Inventory {
  name: string;
  type: 'cluster' | 'manifests' | 'demo';
  readAt: string;
  /** The namespaces that were asked for; null for all. */
  namespaces: string[] | null;
  /** Null for manifests, and where no operator was found. */
  installation: Installation | null;
  resources: Resource[];
  unread: UnreadKind[];
  gaps: Gap[];
}
