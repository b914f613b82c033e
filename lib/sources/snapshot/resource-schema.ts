import { z } from 'zod';
import type { Producer } from '../../model/producers';
import type {
  Export,
  FieldManager,
  Health,
  Lifecycle,
  Location,
  OwnerLink,
  Rejection,
  Resource,
  UncheckedKeyword,
  UnverifiedField,
  VersionClaim,
} from '../../model/inventory';
import { factsSchema } from '../../operators/facts';
import { OPERATOR_TOOLS } from '../../operators/producers';
import { isObject, type JsonObject } from '../../model/util/json';
import { groupKind, release, text, textOrNull, type ShapeOf } from './shape';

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
  manager: text.optional(),
} satisfies ShapeOf<VersionClaim>);

const fieldManager = z.object({
  manager: text,
  version: text,
  isApply: z.boolean(),
} satisfies ShapeOf<FieldManager>);

const rejection = z.object({
  problem: z.enum(['unknown-field', 'type', 'required', 'limit', 'null', 'kind', 'version']),
  path: z.array(z.union([text, z.number()])).readonly(),
  demand: text,
  version: text,
  evidence,
  from: release,
  until: release.nullable(),
  acceptedBefore: z.boolean(),
  mayBeStale: z.boolean().optional(),
  doubt: z.enum(['variable', 'patched']).optional(),
} satisfies ShapeOf<Rejection>);

const unverifiedField = z.object({ path: text, release } satisfies ShapeOf<UnverifiedField>);

const uncheckedKeyword = z.object({
  path: text,
  keyword: text,
  from: release,
  until: release.nullable(),
} satisfies ShapeOf<UncheckedKeyword>);

const health = z.object({
  state: z.enum(['ready', 'progressing', 'warning', 'error', 'unknown']),
  reason: textOrNull,
  message: textOrNull,
} satisfies ShapeOf<Health>);

const ownerLink = z.object({
  ...groupKind,
  version: text,
  name: text,
  uid: text,
  controller: z.boolean(),
} satisfies ShapeOf<OwnerLink>);

const lifecycle = z.object({
  uid: textOrNull,
  ownerLinks: z.array(ownerLink),
  isClaimed: z.boolean(),
  isTerminating: z.boolean(),
  policy: textOrNull,
  operatorNamespace: textOrNull,
  lastReconciled: textOrNull,
  credentialFrom: textOrNull,
  exports: z.array(z.object({ kind: z.enum(['Secret', 'ConfigMap']), name: text } satisfies ShapeOf<Export>)),
} satisfies ShapeOf<Lifecycle>);

export const producerSchema = z.object({
  tool: z.enum(['helm', 'flux', 'argo-cd', 'capz', 'kro', 'other', ...OPERATOR_TOOLS]),
  ...groupKind,
  name: text,
  namespace: textOrNull,
} satisfies ShapeOf<Producer>);

export const resourceSchema = z.object({
  id: text,
  origin: z.enum(['cluster', 'manifest']),
  ...groupKind,
  namespace: textOrNull,
  name: text,
  version: versionClaim.nullable(),
  otherVersions: z.array(versionClaim),
  fieldManagers: z.array(fieldManager).optional(),
  helmVersion: text.optional(),
  isFromChart: z.boolean().optional(),
  rejections: z.array(rejection),
  unverifiedFields: z.array(unverifiedField),
  uncheckedKeywords: z.array(uncheckedKeyword).optional(),
  owner: z.union([z.object({ ...groupKind, name: text }), z.object({ armId: text })]).nullable(),
  armId: textOrNull,
  azureName: textOrNull,
  health: health.nullable(),
  lifecycle,
  producers: z.array(producerSchema),
  location: z.object({ file: text, line: z.number() } satisfies ShapeOf<Location>).optional(),
  lines: z.record(text, z.number()).optional(),
  repeatedKeys: z.array(text).optional(),
  unknownValues: z.array(unverifiedField).optional(),
  patch: z.object({ base: textOrNull } satisfies ShapeOf<NonNullable<Resource['patch']>>).optional(),
  host: text.optional(),
  facts: factsSchema.optional(),
  document: z.custom<JsonObject>(isObject),
} satisfies ShapeOf<Resource>);
