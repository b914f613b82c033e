import * as z from 'zod';
import type { Schema } from './schema';
import { groupKind, release, text, textOrNull } from './shapes';

const versionEvidence = z.object({
  from: z.enum(['image', 'deployment-label', 'crd-label', 'object-label']),
  release,
  subject: text,
});

const installedCrd = z.object({
  ...groupKind,
  plural: text,
  served: z.array(text),
  /** Every version under which an object has ever been stored, unless it was cleaned away. */
  storedVersions: z.array(text),
});

/** Loose, because a keyword that is dropped would be a check that is skipped. */
const schema: z.ZodType<Schema> = z.lazy(() =>
  z.looseObject({
    type: z.enum(['object', 'array', 'string', 'integer', 'number', 'boolean']).optional(),
    enum: z.custom<Schema['enum']>(Array.isArray).optional(),
    pattern: text.optional(),
    required: z.array(text).optional(),
    fields: z.record(text, schema).optional(),
    items: schema.optional(),
    values: schema.optional(),
  }),
);

/** What one CRD of a cluster declares. */
const installedKind = z.object({
  ...groupKind,
  plural: text,
  owner: z.union([z.object(groupKind), z.literal('any')]).nullable(),
  armType: textOrNull,
  fixedName: textOrNull,
  versions: z.array(z.object({ name: text, storage: z.boolean(), spec: schema })),
});

/** What a cluster's CRDs say of its release, and the catalogue does not. An absent kind was merely not installed. */
const installedSchemas = z.object({
  release,
  /** Whether these are all of the cluster's kinds. If not, they are those in which a fork differs. */
  isWhole: z.boolean(),
  kinds: z.array(installedKind),
});

/** An operator in a cluster. Each operator may extend it with fields of its own. */
export const installationSchema = z.object({
  /** What the cluster says of its release, the most trusted first. */
  versionEvidence: z.array(versionEvidence),
  /** Null when they were not read. */
  crds: z.array(installedCrd).nullable().default(null),
  /** Only where the catalogue lacks them. */
  schemas: installedSchemas.optional(),
});

export type Labels = Record<string, string>;
export type VersionEvidence = z.infer<typeof versionEvidence>;
export type InstalledCrd = z.infer<typeof installedCrd>;
export type InstalledKind = z.infer<typeof installedKind>;
export type InstalledSchemas = z.infer<typeof installedSchemas>;
export type Installation = z.infer<typeof installationSchema>;
