import { z } from 'zod';
import { CATALOGUE_FORMAT_VERSION, type History, type KindFacts } from './format';
import { childSchema, type Schema } from './schema';

const subject = { release: z.string(), group: z.string(), kinds: z.array(z.string()).min(1) };

const noteSchema = z.discriminatedUnion('change', [
  z.strictObject({ ...subject, change: z.literal('kind-removed') }),
  z.strictObject({ ...subject, change: z.literal('version-removed'), versions: z.array(z.string()).min(1) }),
  z.strictObject({
    ...subject,
    change: z.literal('field-retyped'),
    path: z.string().startsWith('spec.'),
    to: z.enum(['secret-reference', 'boolean']),
  }),
]);

/** `notes.json`: what no CRD bundle shows. */
export const notesFileSchema = z.strictObject({
  formatVersion: z.literal(CATALOGUE_FORMAT_VERSION),
  releaseDates: z.record(z.string(), z.iso.date()),
  notes: z.array(noteSchema),
});

export type Note = z.infer<typeof noteSchema>;
export type NotesFile = z.infer<typeof notesFileSchema>;

const NOTED_TYPES = {
  boolean: { type: 'boolean' },
  'secret-reference': {
    type: 'object',
    fields: { key: { type: 'string' }, name: { type: 'string' } },
    required: ['key', 'name'],
  },
} satisfies Record<string, Schema>;

export function withNotedRemovals(facts: KindFacts, notes: Note[]): KindFacts {
  const kindRemoval = notes.find((note) => note.change === 'kind-removed');
  const versions = Object.entries(facts.versions).map(([version, { from, until }]) => {
    const removal = notes.find(
      (note) => note.change === 'version-removed' && note.versions.includes(version),
    );
    return [version, { from, until: until ?? (removal ?? kindRemoval)?.release ?? null }] as const;
  });
  return {
    ...facts,
    served: { from: facts.served.from, until: facts.served.until ?? kindRemoval?.release ?? null },
    versions: Object.fromEntries(versions),
  };
}

/** Undefined when the schema has no such field. */
function replaceField(schema: Schema, [name, ...rest]: string[], replacement: Schema): Schema | undefined {
  if (name === undefined) return replacement;
  const child = childSchema(schema, name);
  const replaced = child && replaceField(child, rest, replacement);
  return replaced && { ...schema, fields: { ...schema.fields, [name]: replaced } };
}

/** Carries a spec's history on into the releases that only notes describe. */
export function withNotedRetypes(history: History<Schema>, notes: Note[]): History<Schema> {
  return notes.reduce<History<Schema>>((known, note) => {
    const latest = known.at(-1)?.[1];
    if (note.change !== 'field-retyped' || !latest) return known;
    const retyped = replaceField(latest, note.path.split('.').slice(1), NOTED_TYPES[note.to]);
    if (!retyped) return known;
    return [...known.filter(([release]) => release !== note.release), [note.release, retyped]];
  }, history);
}

export function notedSecretPaths(notes: Note[]): string[] {
  return notes.flatMap((note) =>
    note.change === 'field-retyped' && note.to === 'secret-reference' ? note.path : [],
  );
}
