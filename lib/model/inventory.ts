import type { GroupKind } from '../catalogue/format';
import type { ReleaseSpan } from './release';
import type { Violation } from '../engine/validate/validate';
import type { Facts } from '../operators/facts';
import type { FieldPath } from './util/field-path';
import type { JsonObject } from './util/json';
import type { Installation, OtherInstallation } from './installation';
import type { Producer, ProducerObject } from './producers';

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
  | 'unchecked-keyword'
  | 'installed-unknown'
  | 'operator-not-found'
  | 'no-schemas'
  | 'downgrade'
  | 'parse-error'
  | 'embedded-object'
  | 'unrendered-template'
  | 'nothing-read'
  | 'restricted';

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

/** An entry of `metadata.managedFields`. */
export interface FieldManager {
  manager: string;
  version: string;
  /** Whether it is of a server-side apply. */
  isApply: boolean;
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
  /** In a file: the value is a variable, or a Kustomize patch sets the missing field. */
  doubt?: 'variable' | 'patched';
}

/** A field that a release changes, and that the object may or may not set. */
export interface UnverifiedField {
  path: string;
  release: string;
}

/** A schema keyword that the validator does not know, on a field that the object sets. */
export interface UncheckedKeyword extends ReleaseSpan {
  path: string;
  keyword: string;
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

export interface OwnerLink extends GroupKind {
  version: string;
  name: string;
  uid: string;
  controller: boolean;
}

/** An object that ASO writes from Azure's answers, and that goes when its resource does. */
export interface Export {
  kind: 'Secret' | 'ConfigMap';
  name: string;
}

/** What decides an object's fate in a deletion or a migration. */
export interface Lifecycle {
  uid: string | null;
  /** `metadata.ownerReferences`, which the garbage collector follows. */
  ownerLinks: OwnerLink[];
  /** Whether it has ASO's finalizer. */
  isClaimed: boolean;
  isTerminating: boolean;
  /** Its own annotation, as written. */
  policy: string | null;
  operatorNamespace: string | null;
  lastReconciled: string | null;
  credentialFrom: string | null;
  exports: Export[];
}

/** An operator's object, judged and then masked. Nothing in it is secret. */
export interface Resource extends GroupKind {
  id: string;
  origin: 'cluster' | 'manifest';
  namespace: string | null;
  name: string;
  version: VersionClaim | null;
  /** Records of earlier writes that name another version. */
  otherVersions: VersionClaim[];
  /** The newest first. */
  fieldManagers?: FieldManager[];
  /** The version that its Helm release has stored, if it has one and that is not `version`. */
  helmVersion?: string;
  /** Set where a label or its file shows that it may be a chart's, without naming one. */
  isFromChart?: boolean;
  rejections: Rejection[];
  unverifiedFields: UnverifiedField[];
  uncheckedKeywords?: UncheckedKeyword[];
  owner: OwnerReference | null;
  armId: string | null;
  /** Null where the name in Azure cannot be told from the object. */
  azureName: string | null;
  health: Health | null;
  lifecycle: Lifecycle;
  producers: Producer[];
  location?: Location;
  /** In a file: the line of each rejected field, by its path. */
  lines?: Record<string, number>;
  /** In a file: the path of each key that its map has more than once. */
  repeatedKeys?: string[];
  /** In a file: fields that a release changes, and whose value is a variable. */
  unknownValues?: UnverifiedField[];
  /** In a file: set for a Kustomize patch, with the id of what it patches, if that was read. */
  patch?: { base: string | null };
  /** The id of the object that it is embedded in. */
  host?: string;
  /** Set on the objects of every operator but ASO: what its rules need of them. */
  facts?: Facts;
  /** In the shape of the version that the author wrote. */
  document: JsonObject;
}

/** A kind whose objects could not be listed, in one namespace or (null) in any. */
export interface UnreadKind extends GroupKind {
  namespace: string | null;
}

/** How kubectl reaches the same cluster. Null stands for its default. */
export interface Access {
  kubeconfig: string | null;
  context: string | null;
}

/** Who read a cluster. None of it is a credential. */
export interface Reader {
  server: string;
  /** The name of the user's entry in the kubeconfig. */
  user: string | null;
  /** Whom the certificate or the token names, or who is impersonated, where that shows. */
  subject: string | null;
}

export type SkippedBy = '.gitignore' | '.sourceignore' | '--exclude';

export interface SkippedPath {
  /** A folder's ends in a slash. */
  path: string;
  by: SkippedBy;
}

/** Where a file names API versions of ASO's, and no resource stands for that. */
export interface VersionReference extends Location {
  group: string;
  /** Null for any of the group's. */
  kind: string | null;
  /** It matches as long as one of these is served. */
  versions: string[];
  /** It is the apiVersion of an object whose kind could not be told. */
  isObject?: boolean;
}

export interface FilesRead {
  files: number;
  documents: number;
  /** Files that do not parse, and that plainly hold nothing of ASO's. */
  passedOver: string[];
  // Older snapshots lack the rest.
  skipped?: SkippedPath[];
  /** How many objects belong to other projects. */
  otherObjects?: number;
  asoV1Objects?: Location[];
  references?: VersionReference[];
}

export interface Inventory {
  name: string;
  type: 'cluster' | 'manifests' | 'demo';
  readAt: string;
  /** The namespaces that were asked for; null for all. */
  namespaces: string[] | null;
  /** Null for manifests, and where no operator was found. */
  installation: Installation | null;
  /** The other operators that a cluster has, by name. */
  otherInstallations?: Record<string, OtherInstallation>;
  /** Read only where an operator asks for it. */
  kubeVersion?: string;
  /** Null for manifests. */
  access: Access | null;
  /** Null but for a cluster. */
  reader: Reader | null;
  /** Null but for manifests. */
  filesRead: FilesRead | null;
  resources: Resource[];
  /** Read only where a plan may have to suspend them. */
  producerObjects: ProducerObject[];
  unread: UnreadKind[];
  gaps: Gap[];
}
