import type { GroupKind } from '../model/group-kind';
import type { InstalledSchemas } from '../model/installation';
import { compareReleases, minorOf, type Release } from '../model/release';
import { withAddedRelease } from './added-release';
import type { AddedReleaseFile } from './format';
import { openKinds, type Conventions, type GeneratedFiles, type Kind } from './kind';
import { withNote, withNotedSecrets } from './noted-release';
import { NO_NOTES, type Notes } from './notes';

export interface Catalogue {
  /** The operator's, as in `--target name@1.2`. */
  name: string;
  /** For people. */
  title: string;
  conventions: Conventions;

  /** Oldest first. */
  releases: Release[];
  /** What it was given beyond the generated releases. */
  added: AddedReleaseFile[];
  kinds: Kind[];
  notes: Notes;
  kind: (name: GroupKind) => Kind | undefined;
  hasGroup: (group: string) => boolean;
  /** Whether an API is the operator's, even if it is unknown or misspelt. */
  hasApi: (group: string, version: string) => boolean;
  hasSchemas: (release: string) => boolean;
  /** Set on the catalogue of one cluster: what that cluster's CRDs added. */
  installed?: InstalledSchemas;
}

export interface CatalogueFiles extends GeneratedFiles, Pick<Catalogue, 'name' | 'title'> {
  notes?: Notes;
  added?: AddedReleaseFile[];
  conventions?: Conventions;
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
  const { index, notes = NO_NOTES, added = [] } = files;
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

export function kindLookup(
  all: Kind[],
  conventions: Conventions,
): Pick<Catalogue, 'kinds' | 'kind' | 'hasGroup' | 'hasApi'> {
  const kinds = all.map((kind) => (kind.conventions ? kind : { ...kind, conventions }));
  // By group and then by name, because every rule asks for every resource, and a joined key is slow to hash.
  const groups = new Map<string, Map<string, Kind>>();
  for (const kind of kinds)
    groups.set(kind.group, (groups.get(kind.group) ?? new Map<string, Kind>()).set(kind.kind, kind));
  return {
    kinds,
    kind: (name) => groups.get(name.group)?.get(name.kind),
    hasGroup: (name) => groups.has(name),
    hasApi: (group, version) =>
      groups.has(group.toLowerCase()) || conventions.isOwnApi?.(group, version) === true,
  };
}

export function createCatalogue(files: CatalogueFiles): Catalogue {
  const { name, title, index, notes = NO_NOTES, conventions = {} } = files;
  const added = (files.added ?? []).toSorted((left, right) => compareReleases(left.release, right.release));
  const addedNames = added.flatMap(({ release }) => [minorOf(release), release]);
  const versions = [...new Set([...index.releases, ...Object.keys(notes.releaseDates), ...addedNames])].sort(
    compareReleases,
  );
  const isGenerated = (release: string): boolean => index.releases.includes(minorOf(release));
  const hasSchemas = (release: string): boolean =>
    isGenerated(release) || addedNames.includes(minorOf(release));

  const kinds = kindsThrough([...new Set(versions.map(minorOf))], { ...files, added });
  return {
    name,
    title,
    conventions,
    releases: versions.map((version) => ({
      version,
      date: notes.releaseDates[version] ?? null,
      hasSchemas: hasSchemas(version),
      isAdded: hasSchemas(version) && !isGenerated(version),
    })),
    added,
    ...kindLookup(kinds, conventions),
    notes,
    hasSchemas,
  };
}

export function minorsOf({ releases }: Catalogue): string[] {
  return releases.map(({ version }) => version).filter((version) => version === minorOf(version));
}
