// The formats of `notes/`. A test holds the files to them, so that no run has to.
import * as z from 'zod';
import { parseRelease } from '../model/release';
import { CATALOGUE_FORMAT_VERSION } from './format';

const release = z.string().refine((text) => parseRelease(text) === text, 'not a canonical release name');
const names = z.array(z.string()).min(1);
const summary = z.string().min(1);
/** The release whose breaking-changes page mentions a change; null where none does. */
const page = release.nullable();

function pathsUnder(root: string): z.ZodType<string[]> {
  return z.array(z.string().startsWith(`${root}.`)).min(1);
}

const onKinds = { group: z.string(), kinds: names };
const told = { release, summary, page };

export const changeSchema = z.discriminatedUnion('change', [
  z.strictObject({ ...told, change: z.literal('prefix-removed'), prefix: z.string() }),
  z.strictObject({ ...told, ...onKinds, change: z.literal('kind-removed') }),
  z.strictObject({ ...told, ...onKinds, change: z.literal('version-removed'), versions: names }),
  z.strictObject({ ...told, ...onKinds, change: z.literal('status-removed'), paths: pathsUnder('status') }),
  z.strictObject({
    ...told,
    ...onKinds,
    change: z.enum(['field-removed', 'field-retyped', 'field-required', 'value-rejected']),
    paths: pathsUnder('spec'),
    /** The new type, which serves as the schema of a release that has none. */
    to: z.enum(['secret-reference', 'boolean']).optional(),
    renamedTo: z.string().optional(),
    category: z.string().optional(),
  }),
]);

const formatVersion = z.literal(CATALOGUE_FORMAT_VERSION);

/** beta.4 has a hundred changes of a few sorts, so each takes its summary from its category. */
const categorisedFile = z.strictObject({
  formatVersion,
  release,
  categories: z.record(z.string(), summary),
  changes: z.array(z.looseObject({ category: z.string() })),
});

const operatorNote = z.strictObject({
  ...told,
  link: z.url().optional(),
  /** What to do about it. */
  advice: z.string().optional(),
  /** Whether it is a fault of the release, so that the plan leaves no work to be done there. */
  isFault: z.boolean().optional(),
  /** The rule that checks it, where one can. */
  rule: z.string().optional(),
});

/** The stored versions that `asoctl clean crds` and the operator's own migration drop, from a release on. */
const cleanup = z.strictObject({ since: release, kinds: names.optional(), prefix: z.string() });

const retirement = z.strictObject({
  ...onKinds,
  versions: names.optional(),
  subject: z.string(),
  date: z.iso.date(),
});

/** The files of `notes/`, by name: what no CRD bundle shows. */
export const noteFilesSchema = z.strictObject({
  releases: z.strictObject({
    formatVersion,
    dates: z.record(release, z.iso.date()),
    /** The releases of Cluster API Provider Azure that deploy a release of ASO. */
    capz: z.record(release, z.string()),
  }),
  changes: z.strictObject({ formatVersion, changes: z.array(changeSchema) }),
  beta4: categorisedFile,
  operator: z.strictObject({ formatVersion, notes: z.array(operatorNote), cleanups: z.array(cleanup) }),
  upcoming: z.strictObject({
    formatVersion,
    announcements: z.array(z.strictObject({ summary, link: z.url() })),
    /** The groups that gain `v<date>` twins of their `v1api` versions in a release without schemas. */
    equivalents: z.record(release, names),
    retirements: z.array(retirement),
  }),
});

export type NoteFiles = z.infer<typeof noteFilesSchema>;
export type Change = z.infer<typeof changeSchema>;
