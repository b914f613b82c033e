import * as z from 'zod';
import { installationSchema } from './installation';
import { locationSchema, managedBySchema, resourceSchema } from './resource';
import { groupKind, release, text, textOrNull } from './shapes';

/** The source of plain files. For a waiver, it stands for every source that was built from files too. */
export const MANIFESTS_SOURCE = 'manifests';

export type GapReason =
  | 'forbidden'
  | 'conversion-webhook'
  | 'unreadable'
  | 'unreachable'
  | 'memory-limit'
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
  | 'unread-source'
  | 'build-failed'
  | 'tool-missing'
  | 'other-target'
  | 'nothing-read'
  | 'team-unknown'
  | 'restricted';

/** Something that was not checked. One is enough to withhold `ready`. */
const gap = z.object({
  // A reason that a later release brings withholds it all the same.
  reason: z.custom<GapReason>((reason) => typeof reason === 'string'),
  subject: text,
  message: text,
  /** Of an unread source, the parts of its message: what it was needed for, and how to have it read. */
  uses: z.array(text).optional(),
  advice: text.optional(),
  /** Of a restricted viewer whose rights the cluster confirmed: the namespaces in which nothing is hidden from them. */
  fullyVisible: z.array(text).optional(),
});

/** Where a file names API versions of an operator's, and no resource stands for that. */
const versionReference = locationSchema.extend({
  group: text,
  /** Null for any of the group's. */
  kind: textOrNull,
  /** It matches as long as one of these is served. */
  versions: z.array(text),
  /** It is the apiVersion of an object whose kind could not be told. */
  isObject: z.boolean().optional(),
  /** It is that of an object in a template, which the values at hand do not render. */
  isSwitchedOff: z.boolean().optional(),
  /** The file's path as ids hold it. */
  key: text.optional(),
});

/** Where a repository says which release of an operator it installs. */
const pin = locationSchema.extend({ operator: text, release, from: z.enum(['image', 'chart', 'url']) });

/** A folder's path ends in a slash. */
const skippedPath = z.object({ path: text, by: z.enum(['.gitignore', '.sourceignore', '--exclude']) });

const filesRead = z.object({
  files: z.number(),
  documents: z.number(),
  /** Files that do not parse, and that plainly hold nothing of an operator's. */
  unparsed: z.array(text),
  // Older snapshots lack the rest.
  skipped: z.array(skippedPath).optional(),
  /** How many objects belong to other projects. */
  otherObjects: z.number().optional(),
  asoV1Objects: z.array(locationSchema).optional(),
  references: z.array(versionReference).optional(),
  /** What its builds have to say. */
  notices: z.array(text).optional(),
  /** The release whose APIs its charts saw, if one of them asks which are served. */
  renderedFor: release.optional(),
  /** The reconcile policy of each Namespace among the manifests that has one. */
  namespacePolicies: z.record(text, text).optional(),
});

/** What manages resources, as it was read from the cluster or built. */
const managingObject = z.object({
  producer: managedBySchema,
  plural: text,
  namespace: text,
  /** `running`: the switch is spelt out as off, so whatever writes this object would turn it off again. */
  switchState: z.enum(['unset', 'running', 'suspended']),
  /** Set for an Application without automated sync. */
  isManual: z.boolean().optional(),
  managedBy: z.array(managedBySchema),
});

export const inventorySchema = z.object({
  name: text,
  type: z.enum(['cluster', 'manifests', 'demo']),
  readAt: z.iso.datetime(),
  /** The namespaces that were asked for; null for all. */
  namespaces: z.array(text).nullable(),
  /** How kubectl reaches the same cluster, with null for its default. Null for manifests. */
  access: z.object({ kubeconfig: textOrNull, context: textOrNull }).nullable(),
  /** Who read a cluster: the kubeconfig's user, and whom the credentials name. None of it is a credential. */
  reader: z.object({ server: text, user: textOrNull, subject: textOrNull }).nullable(),
  /** Null but for manifests. */
  filesRead: filesRead.nullable(),
  gaps: z.array(gap),
  /** The kinds whose objects could not be listed, in one namespace or (null) in any. */
  unread: z.array(z.object({ ...groupKind, namespace: textOrNull })),
  /** By operator, for those that a cluster has. */
  installations: z.record(text, installationSchema),
  /** For manifests: one for each release, the surest first. */
  pins: z.array(pin).optional(),
  /** Read only where an operator asks for it. */
  kubeVersion: release.optional(),
  /** Those that a plan may have to suspend, or that may have to deploy a fix. */
  managingObjects: z.array(managingObject),
  /** Only where teams go by a label: its key, and its value on each namespace that was read. */
  teams: z.object({ label: text, namespaces: z.record(text, textOrNull) }).optional(),
  resources: z.array(resourceSchema),
});

export type Gap = z.infer<typeof gap>;
export type VersionReference = z.infer<typeof versionReference>;
export type Pin = z.infer<typeof pin>;
export type SkippedPath = z.infer<typeof skippedPath>;
export type SkippedBy = SkippedPath['by'];
export type FilesRead = z.infer<typeof filesRead>;
export type ManagingObject = z.infer<typeof managingObject>;
export type Inventory = z.infer<typeof inventorySchema>;
export type UnreadKind = Inventory['unread'][number];
export type Access = NonNullable<Inventory['access']>;
