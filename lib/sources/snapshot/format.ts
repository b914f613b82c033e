import * as z from 'zod';
import type { Installation } from '../../model/installation';
import { inventorySchema, type Inventory } from '../../model/inventory';
import { resourceSchema } from '../../model/resource';
import { release, text } from '../../model/shapes';
import type { Readers } from '../operator';

export const SNAPSHOT_FORMAT = 'aso-ready-snapshot';

/**
 * Users keep these files, so every later release must open every version. Unknown keys are skipped: raise
 * this for any addition that an older release could not ignore without changing a verdict.
 */
export const SNAPSHOT_FORMAT_VERSION = 3;

/** The longest string that Node can hold is 512 MB. */
export const MAX_SNAPSHOT_MEGABYTES = 500;

function sourceSchema([main, ...others]: Readers): z.ZodType<StoredSource> {
  const [own, ...foreign] = [main, ...others].map(({ name, detailsSchema }) =>
    resourceSchema.extend({ operator: z.literal(name), details: detailsSchema }),
  );
  const installations = others.map(
    ({ name, installationSchema }) => [name, installationSchema.exactOptional()] as const,
  );
  return inventorySchema.omit({ installations: true, resources: true }).extend({
    installation: main.installationSchema.nullable(),
    otherInstallations: z.object(Object.fromEntries(installations)).optional(),
    resources: z.array(z.discriminatedUnion('operator', [own ?? resourceSchema, ...foreign])),
  });
}

export interface StoredSource extends Omit<Inventory, 'installations'> {
  /** The main operator's. */
  installation: Installation | null;
  otherInstallations?: Inventory['installations'];
}

const head = z.object({
  format: z.literal(SNAPSHOT_FORMAT),
  formatVersion: z.literal([1, 2, SNAPSHOT_FORMAT_VERSION]),
  tool: z.object({ name: text, version: text }),
  /** What the objects were validated against. */
  catalogue: z.object({
    releases: z.array(z.object({ version: release, knownBy: z.enum(['schemas', 'notes']) })).min(1),
  }),
});

export type Snapshot = z.infer<typeof head> & { sources: StoredSource[] };

export function snapshotSchema(operators: Readers): z.ZodType<Snapshot> {
  return head.extend({
    sources: z
      .array(sourceSchema(operators))
      .min(1)
      .refine((sources) => new Set(sources.map(({ name }) => name)).size === sources.length),
  });
}
