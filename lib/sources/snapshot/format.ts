import { z } from 'zod';
import type { ProducerObject } from '../../model/producers';
import type {
  Access,
  FilesRead,
  Gap,
  GapReason,
  Inventory,
  Reader,
  UnreadKind,
  VersionReference,
} from '../../model/inventory';
import { withoutRemoteAddresses } from '../../model/util/remote-address';
import { installationSchema, otherInstallationSchema } from './installation-schema';
import { producerSchema, resourceSchema } from './resource-schema';
import { groupKind, release, text, textOrNull, type ShapeOf } from './shape';

export const SNAPSHOT_FORMAT = 'aso-ready-snapshot';

/**
 * Users keep these files, so every later release must open every version. Unknown keys are passed over: raise
 * this for any addition that an older release could not ignore without changing a verdict.
 */
export const SNAPSHOT_FORMAT_VERSION = 3;

/** The longest string that Node can hold is 512 MB. */
export const MAX_SNAPSHOT_MEGABYTES = 500;

const gap = z.object({
  // A reason that a later release brings is a gap all the same.
  reason: z.custom<GapReason>((reason) => typeof reason === 'string'),
  subject: text,
  message: text.overwrite(withoutRemoteAddresses),
} satisfies ShapeOf<Gap>);

const producerObject = z.object({
  producer: producerSchema,
  plural: text,
  namespace: text,
  switchState: z.enum(['unset', 'running', 'suspended']),
  producers: z.array(producerSchema),
} satisfies ShapeOf<ProducerObject>);

const location = { file: text, line: z.number() };

const versionReference = z.object({
  ...location,
  group: text,
  kind: textOrNull,
  versions: z.array(text),
  isObject: z.boolean().optional(),
} satisfies ShapeOf<VersionReference>);

const source = z.object({
  name: text,
  type: z.enum(['cluster', 'manifests', 'demo']),
  readAt: z.iso.datetime(),
  namespaces: z.array(text).nullable(),
  access: z.object({ kubeconfig: textOrNull, context: textOrNull } satisfies ShapeOf<Access>).nullable(),
  reader: z
    .object({ server: text, user: textOrNull, subject: textOrNull } satisfies ShapeOf<Reader>)
    .nullable(),
  filesRead: z
    .object({
      files: z.number(),
      documents: z.number(),
      passedOver: z.array(text),
      skipped: z
        .array(z.object({ path: text, by: z.enum(['.gitignore', '.sourceignore', '--exclude']) }))
        .optional(),
      otherObjects: z.number().optional(),
      asoV1Objects: z.array(z.object(location)).optional(),
      references: z.array(versionReference).optional(),
    } satisfies ShapeOf<FilesRead>)
    .nullable(),
  gaps: z.array(gap),
  unread: z.array(z.object({ ...groupKind, namespace: textOrNull } satisfies ShapeOf<UnreadKind>)),
  installation: installationSchema.nullable(),
  otherInstallations: z.record(text, otherInstallationSchema).optional(),
  kubeVersion: release.optional(),
  producerObjects: z.array(producerObject),
  resources: z.array(resourceSchema),
} satisfies ShapeOf<Inventory>);

const knownRelease = z.object({ version: release, knownBy: z.enum(['schemas', 'notes']) });

export const snapshotSchema = z.object({
  format: z.literal(SNAPSHOT_FORMAT),
  formatVersion: z.literal([1, 2, SNAPSHOT_FORMAT_VERSION]),
  tool: z.object({ name: text, version: text }),
  /** What the objects were judged by. */
  catalogue: z.object({ releases: z.array(knownRelease).min(1) }),
  sources: z
    .array(source)
    .min(1)
    .refine((sources) => new Set(sources.map(({ name }) => name)).size === sources.length),
});

export type Snapshot = z.infer<typeof snapshotSchema>;
export type KnownRelease = z.infer<typeof knownRelease>;
