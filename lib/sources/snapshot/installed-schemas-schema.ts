import { z } from 'zod';
import type { InstalledKind, InstalledSchemas } from '../../catalogue/installed-release';
import type { Schema } from '../../model/schema';
import { groupKind, release, text, textOrNull, type ShapeOf } from './shape';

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

const kind = z.object({
  ...groupKind,
  plural: text,
  owner: z.union([z.object(groupKind), z.literal('any')]).nullable(),
  armType: textOrNull,
  fixedName: textOrNull,
  versions: z.array(z.object({ name: text, storage: z.boolean(), spec: schema })),
} satisfies ShapeOf<InstalledKind>);

export const installedSchemasSchema = z.object({
  release,
  isWhole: z.boolean(),
  kinds: z.array(kind),
} satisfies ShapeOf<InstalledSchemas>);
