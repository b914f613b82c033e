import { memoize } from '../shared/collections';
import {
  kindKey,
  type GroupFile,
  type GroupKind,
  type History,
  type IndexFile,
  type KindDetail,
  type KindFacts,
  type SecretReferenceShape,
} from './format';
import { notedSecretPaths, withNotedRemovals, withNotedRetypes, type Note, type NotesFile } from './notes';
import { compareReleases, covers, isAfter, minorOf, type ReleaseSpan } from './release';
import { mapChildren, type Schema } from './schema';

export interface Release {
  version: string;
  date: string | null;
  /** False for a release that is known by notes alone. */
  hasSchemas: boolean;
}

export interface ApiVersion {
  name: string;
  served: ReleaseSpan;
  specHistory: () => History<Schema>;
}

export type SecretFields = ReadonlyMap<string, SecretReferenceShape>;

export interface Kind extends Omit<KindFacts, 'versions'> {
  versions: ReadonlyMap<string, ApiVersion>;
  secretFields: () => SecretFields;
}

export interface Catalogue {
  /** Oldest first. */
  releases: Release[];
  kinds: Kind[];
  kind: (name: GroupKind) => Kind | undefined;
  hasGroup: (group: string) => boolean;
  hasSchemas: (release: string) => boolean;
}

export interface CatalogueFiles {
  index: IndexFile;
  notes: NotesFile;
  readGroup: (group: string) => GroupFile;
}

interface Group {
  kinds: Record<string, KindDetail>;
  schema: (row: number) => Schema;
}

function openGroup({ kinds, schemas }: GroupFile): Group {
  const schema: Group['schema'] = memoize((row) => {
    const stored = schemas[row];
    if (!stored) throw new Error(`The catalogue has no schema in row ${row}`);
    return mapChildren(stored, schema);
  });
  return { kinds, schema };
}

function once<Value>(compute: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= compute());
}

function openKind(generated: KindFacts, notes: Note[], group: () => Group): Kind {
  const facts = withNotedRemovals(generated, notes);
  const detail = (): KindDetail | undefined => group().kinds[facts.kind];

  const versions = Object.entries(facts.versions).map(([name, served]): ApiVersion => {
    const specHistory = once(() => {
      const rows = detail()?.versions[name]?.spec ?? [];
      return withNotedRetypes(
        rows.map(([release, row]) => [release, group().schema(row)]),
        notes.filter((note) => covers(served, note.release)),
      );
    });
    return { name, served, specHistory };
  });
  const secretFields = once(() => {
    const noted = notedSecretPaths(notes).map((path) => [path, 'key'] as const);
    return new Map([...Object.entries(detail()?.secretFields ?? {}), ...noted]);
  });
  return { ...facts, versions: new Map(versions.map((version) => [version.name, version])), secretFields };
}

export function createCatalogue({ index, notes, readGroup }: CatalogueFiles): Catalogue {
  const hasSchemas = (release: string): boolean => index.releases.includes(minorOf(release));
  const group = memoize((name: string) => openGroup(readGroup(name)));
  // Where a release has schemas, they decide.
  const notesInForce = notes.notes.filter((note) => !hasSchemas(note.release));

  const kinds = index.kinds.map((facts) => {
    const own = notesInForce.filter((note) => note.group === facts.group && note.kinds.includes(facts.kind));
    return openKind(facts, own, () => group(facts.group));
  });
  const kindsByKey = new Map(kinds.map((kind) => [kindKey(kind), kind]));
  const groups = new Set(kinds.map((kind) => kind.group));

  return {
    releases: [...new Set([...index.releases, ...Object.keys(notes.releaseDates)])]
      .sort(compareReleases)
      .map((version) => ({
        version,
        date: notes.releaseDates[version] ?? null,
        hasSchemas: hasSchemas(version),
      })),
    kinds,
    kind: (name) => kindsByKey.get(kindKey(name)),
    hasGroup: (name) => groups.has(name),
    hasSchemas,
  };
}

export function valueAtRelease<Value>(history: History<Value>, release: string): Value | undefined {
  return history.findLast(([changedIn]) => !isAfter(changedIn, release))?.[1];
}
