import type { GroupKind } from '../model/group-kind';
import type { History } from '../model/release';
import { childSchema, type Schema } from '../model/schema';
import { once } from '../model/util/collections';
import { parsePattern } from '../model/util/field-path';
import { byName, droppedIn, endingAt, type ApiVersion, type Kind } from './kind';
import type { ChangeNote } from './notes';

const NOTED_TYPES = {
  boolean: { type: 'boolean' },
  'secret-reference': {
    type: 'object',
    fields: { key: { type: 'string' }, name: { type: 'string' } },
    required: ['key', 'name'],
  },
} satisfies Record<string, Schema>;

export function concerns(note: ChangeNote, { group, kind }: GroupKind): boolean {
  return note.change === 'prefix-removed' || (note.group === group && note.kinds.includes(kind));
}

/** Undefined when the schema has no such field. */
function replaceField(
  schema: Schema,
  [name, ...rest]: readonly string[],
  replacement: Schema,
): Schema | undefined {
  if (name === undefined) return replacement;
  const child = childSchema(schema, name);
  const replaced = child && replaceField(child, rest, replacement);
  if (!replaced) return undefined;
  return schema.items
    ? { ...schema, items: replaced }
    : { ...schema, fields: { ...schema.fields, [name]: replaced } };
}

function withRetyped(history: History<Schema>, release: string, path: string, to: Schema): History<Schema> {
  const latest = history.at(-1)?.[1];
  const retyped = latest && replaceField(latest, parsePattern(path).slice(1), to);
  return retyped ? [...history.filter(([changedIn]) => changedIn !== release), [release, retyped]] : history;
}

function versionAfter(version: ApiVersion, note: ChangeNote): ApiVersion {
  if (note.change === 'version-removed' && note.versions.includes(version.name))
    return endingAt(version, note.release);
  if (note.change !== 'field-retyped' || !note.to || version.served.until !== null) return version;
  const type = NOTED_TYPES[note.to];
  const specHistory = once(() =>
    note.paths.reduce(
      (history, path) => withRetyped(history, note.release, path, type),
      version.specHistory(),
    ),
  );
  return { ...version, specHistory };
}

/** Carries a kind on into a release that only notes describe. */
export function withNote(kind: Kind, note: ChangeNote): Kind {
  if (!concerns(note, kind)) return kind;
  if (note.change === 'kind-removed') return droppedIn(kind, note.release);
  return {
    ...kind,
    versions: byName([...kind.versions.values()].map((version) => versionAfter(version, note))),
  };
}

/** What a note calls a secret is masked, whatever a schema says. */
export function withNotedSecrets(kind: Kind, notes: ChangeNote[]): Kind {
  const secretFields = once(() => {
    const paths = notes.flatMap((note) =>
      note.change === 'field-retyped' && note.to === 'secret-reference' && concerns(note, kind)
        ? note.paths
        : [],
    );
    return new Map([...paths.map((path) => [path, 'key'] as const), ...kind.secretFields()]);
  });
  return { ...kind, secretFields };
}
