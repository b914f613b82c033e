import * as z from 'zod';
import { groupKind, release, releaseSpan, text, textOrNull } from './shapes';
import { isObject, type JsonObject } from './util/json';

/** Where a version or a field was seen. */
const evidence = z.enum([
  'manifest',
  'original-version',
  'stored-object',
  'last-applied',
  'managed-fields',
  'metadata-name',
]);

const versionClaim = z.object({
  version: text,
  evidence,
  /** The field manager, for a claim from managedFields. */
  manager: text.optional(),
});

/** An entry of `metadata.managedFields`. */
const fieldManager = z.object({ manager: text, version: text, isApply: z.boolean() });

/** One thing wrong with an object, and the releases that refuse it. It does not depend on the upgrade. */
const validationError = z.object({
  problem: z.enum(['unknown-field', 'type', 'required', 'limit', 'null', 'kind', 'version']),
  path: z.array(z.union([text, z.number()])).readonly(),
  constraint: text,
  /** The API version under which it was validated. */
  version: text,
  evidence,
  ...releaseSpan,
  /** Whether the release before `from` accepts it; if not, no upgrade is to blame. */
  acceptedBefore: z.boolean(),
  /** Seen only in a record of an earlier write, which the object itself contradicts. */
  mayBeStale: z.boolean().optional(),
  /** In a file: the value is a variable, or a Kustomize patch sets the missing field. */
  doubt: z.enum(['variable', 'patched']).optional(),
});

/** A field that a release changes, and that the object may or may not set. */
const unverifiedField = z.object({ path: text, release });

/** A schema keyword that the validator does not know, on a field that the object sets. */
const uncheckedKeyword = z.object({ path: text, keyword: text, ...releaseSpan });

const health = z.object({
  state: z.enum(['ready', 'progressing', 'warning', 'error', 'unknown']),
  reason: textOrNull,
  message: textOrNull,
});

const ownerLink = z.object({ ...groupKind, version: text, name: text, uid: text, controller: z.boolean() });

/** What decides an object's fate in a deletion. */
const lifecycle = z.object({
  uid: textOrNull,
  /** `metadata.ownerReferences`, which the garbage collector follows. */
  ownerLinks: z.array(ownerLink),
  isTerminating: z.boolean(),
  createdAt: z.iso.datetime().optional(),
  /** What its operator writes for it, and what goes when it does. */
  exports: z.array(z.object({ kind: z.enum(['Secret', 'ConfigMap']), name: text })),
});

/** What writes an object, so that the fix belongs there. All but Helm also undo changes made by hand. */
export const managedBySchema = z.object({
  tool: z.enum(['helm', 'flux', 'argo-cd', 'capz', 'kro', 'template-operator', 'other']),
  ...groupKind,
  name: text,
  /** Null where it has none, or the object does not say. */
  namespace: textOrNull,
});

export const locationSchema = z.object({ file: text, line: z.number() });

/** `what` reads `Helm chart redis`. */
const buildStep = locationSchema.extend({ what: text });

/** A manifest, a template or a patch as it stands in its file, with the id that it has there by that file's name. */
const writtenAs = z.object({
  id: text,
  namespace: textOrNull,
  name: text,
  file: text,
  producer: managedBySchema.optional(),
});

/** An operator's object, validated and then masked. Nothing in it is secret, and nothing may be changed: see `compact`. */
export const resourceSchema = z.object({
  id: text,
  operator: text,
  origin: z.enum(['cluster', 'manifest']),
  ...groupKind,
  namespace: textOrNull,
  name: text,
  version: versionClaim.nullable(),
  /** Records of earlier writes that name another version. */
  otherVersions: z.array(versionClaim),
  /** The newest first. */
  fieldManagers: z.array(fieldManager).optional(),
  /** The version that its Helm release has stored, if it has one and that is not `version`. */
  helmVersion: text.optional(),
  /** Set where a label or its file shows that it may be a chart's, without naming one. */
  isFromChart: z.boolean().optional(),
  validationErrors: z.array(validationError),
  unverifiedFields: z.array(unverifiedField),
  uncheckedKeywords: z.array(uncheckedKeyword).optional(),
  owner: z.union([z.object({ ...groupKind, name: text }), z.object({ armId: text })]).nullable(),
  armId: textOrNull,
  /** Null where it has no name in Azure, or that cannot be told from the object. */
  azureName: textOrNull,
  health: health.nullable(),
  lifecycle,
  managedBy: z.array(managedBySchema),
  /** Its own value of the team label, where one was chosen. */
  team: text.optional(),
  location: locationSchema.optional(),
  /** In a file: the line of each invalid field, by its path. */
  lines: z.record(text, z.number()).optional(),
  /** Once rendered: where its apiVersion and each invalid field would be edited, by the field's path. */
  places: z.record(text, locationSchema).optional(),
  /** Once rendered: the charts, overlays and objects that bring it to the cluster, the nearest first. */
  builtThrough: z.array(buildStep).optional(),
  /** What it is built from. Waivers and baselines that name one of these hold for it too. */
  writtenAs: z.array(writtenAs).optional(),
  /** In a file: the path of each key that its map has more than once. */
  repeatedKeys: z.array(text).optional(),
  /** In a file: fields that a release changes, and whose value is a variable. */
  unknownValues: z.array(unverifiedField).optional(),
  /** In a file: set for a Kustomize patch, with the id of what it patches, if that was read. */
  patch: z.object({ base: textOrNull }).optional(),
  /** The id of the object that it is embedded in. */
  host: text.optional(),
  /** Its operator's own, which no other code looks into. */
  details: z.unknown().optional(),
  /** The version at which it was read, where that holds fields that `document` has no place for, or may have lost some. */
  partialAt: text.optional(),
  /** In the shape of the version that the author wrote. */
  document: z.custom<JsonObject>(isObject),
});

export type Evidence = z.infer<typeof evidence>;
export type VersionClaim = z.infer<typeof versionClaim>;
export type FieldManager = z.infer<typeof fieldManager>;
export type ValidationError = z.infer<typeof validationError>;
export type UnverifiedField = z.infer<typeof unverifiedField>;
export type UncheckedKeyword = z.infer<typeof uncheckedKeyword>;
export type Health = z.infer<typeof health>;
export type OwnerLink = z.infer<typeof ownerLink>;
export type Lifecycle = z.infer<typeof lifecycle>;
export type Export = Lifecycle['exports'][number];
export type ManagedBy = z.infer<typeof managedBySchema>;
export type ManagingTool = ManagedBy['tool'];
export type BuildStep = z.infer<typeof buildStep>;
export type Location = z.infer<typeof locationSchema>;
export type WrittenAs = z.infer<typeof writtenAs>;
export type Resource = z.infer<typeof resourceSchema>;
export type OwnerReference = NonNullable<Resource['owner']>;
