import { withAddedRelease } from './added-release';
import { type AddedReleaseFile, type GroupKind } from './format';
import type { InstalledSchemas } from './installed-release';
import { openKinds, type GeneratedFiles, type Kind } from './kind';
import { withNote, withNotedSecrets } from './noted-release';
import type { Notes } from './notes';
import { compareReleases, minorOf } from '../model/release';

export interface Release {
  version: string;
  date: string | null;
  /** False for a release that is known by notes alone. */
  hasSchemas: boolean;
  /** Whether its schemas came later: from `catalogue add`, --fetch, or a cluster's CRDs. */
  isAdded: boolean;
}

export interface Catalogue {
  /** Oldest first. */
  releases: Release[];
  kinds: Kind[];
  notes: Notes;
  kind: (name: GroupKind) => Kind | undefined;
  hasGroup: (group: string) => boolean;
  hasSchemas: (release: string) => boolean;
  /** Set on the catalogue of one cluster: what that cluster's CRDs added. */
  installed?: InstalledSchemas;
}

export interface CatalogueFiles extends GeneratedFiles {
  notes: Notes;
  added: AddedReleaseFile[];
}

function kindsOfAdded({ index, groups }: AddedReleaseFile): Kind[] {
  return openKinds({
    index,
    readGroup(name) {
      const group = groups[name];
      if (!group) throw new Error(`An added release lacks the group ${name}`);
      return group;
    },
  });
}

/** Beyond the generated releases, each is known by its added schemas or, failing those, by its notes. */
function kindsThrough(minors: string[], files: CatalogueFiles): Kind[] {
  const { index, notes, added } = files;
  const kinds = minors
    .filter((minor) => !index.releases.includes(minor))
    .reduce((known, minor) => {
      const file = added.findLast(({ release }) => minorOf(release) === minor);
      if (file) return withAddedRelease(known, kindsOfAdded(file), minor);
      const changes = notes.changes.filter(({ release }) => release === minor);
      return known.map((kind) => changes.reduce(withNote, kind));
    }, openKinds(files));
  return kinds.map((kind) => withNotedSecrets(kind, notes.changes));
}

export function kindLookup(kinds: Kind[]): Pick<Catalogue, 'kinds' | 'kind' | 'hasGroup'> {
  // By group and then by name, because every rule asks for every resource, and a joined key is slow to hash.
  const groups = new Map<string, Map<string, Kind>>();
  for (const kind of kinds)
    groups.set(kind.group, (groups.get(kind.group) ?? new Map<string, Kind>()).set(kind.kind, kind));
  return {
    kinds,
    kind: (name) => groups.get(name.group)?.get(name.kind),
    hasGroup: (name) => groups.has(name),
  };
}

export function createCatalogue(files: CatalogueFiles): Catalogue {
  const { index, notes } = files;
  const added = files.added.toSorted((left, right) => compareReleases(left.release, right.release));
  const addedNames = added.flatMap(({ release }) => [minorOf(release), release]);
  const versions = [...new Set([...index.releases, ...Object.keys(notes.releaseDates), ...addedNames])].sort(
    compareReleases,
  );
  const isGenerated = (release: string): boolean => index.releases.includes(minorOf(release));
  const hasSchemas = (release: string): boolean =>
    isGenerated(release) || addedNames.includes(minorOf(release));

  const kinds = kindsThrough([...new Set(versions.map(minorOf))], { ...files, added });
  return {
    releases: versions.map((version) => ({
      version,
      date: notes.releaseDates[version] ?? null,
      hasSchemas: hasSchemas(version),
      isAdded: hasSchemas(version) && !isGenerated(version),
    })),
    ...kindLookup(kinds),
    notes,
    hasSchemas,
  };
}
