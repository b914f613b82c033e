import { createInventory } from '../../model/create-inventory';
import type { Gap, Inventory, ManagingObject, Pin, VersionReference } from '../../model/inventory';
import { compareReleases } from '../../model/release';
import type { Location, Resource } from '../../model/resource';
import { withDistinctIds } from '../../model/stable-id';
import { compareText, groupBy, uniqueBy } from '../../model/util/collections';
import { count, listSome } from '../../model/util/words';
import type { CheckedFile, CheckedFiles } from './found';
import { agreedPolicies, agreedTeams, type NamespacePolicy } from './namespaces';
import { patchMarker } from './patches';
import { MANIFESTS_SOURCE } from './resource';

const FILES_SHOWN = 5;

/** What some files, or a build, add to a source. */
export interface Part {
  files?: string[];
  documents?: number;
  otherObjects?: number;
  resources?: Resource[];
  gaps?: Gap[];
  unparsed?: string[];
  asoV1Objects?: Location[];
  references?: VersionReference[];
  pins?: Pin[];
  managingObjects?: ManagingObject[];
  namespaces?: NamespacePolicy[];
  notices?: string[];
  renderedFor?: string | null;
}

export function emptyGap(path: string, isStream: boolean): Gap {
  const message = isStream
    ? 'It holds no Kubernetes object. Did the command that feeds it fail? If it has nothing to render, leave it out.'
    : 'It holds nothing to read. Did the command that writes it fail? If it is meant to be empty, leave it out.';
  return { reason: 'nothing-read', subject: path, message };
}

export function referencesOf({ file, key, references }: CheckedFile): VersionReference[] {
  return references.map((entry) => ({ ...entry, file, key }));
}

export function partOfFiles(files: CheckedFile[]): Part {
  return {
    files: files.map(({ file }) => file),
    documents: files.reduce((sum, file) => sum + file.documents, 0),
    otherObjects: files.reduce((sum, file) => sum + file.foreignObjects, 0),
    resources: files.flatMap(({ resources }) => resources),
    gaps: files.flatMap(({ gaps }) => gaps),
    unparsed: files.filter(({ isUnparsed }) => isUnparsed).map(({ file }) => file),
    asoV1Objects: files.flatMap(({ file, asoV1Objects }) => asoV1Objects.map((line) => ({ file, line }))),
    references: files.flatMap(referencesOf),
    namespaces: files.flatMap(({ namespaces }) => namespaces),
    pins: files.flatMap(({ file, pins }) => pins.map((pin) => ({ ...pin, file }))),
  };
}

function joinParts(parts: Part[]): Required<Part> {
  return {
    files: [...new Set(parts.flatMap((part) => part.files ?? []))],
    documents: parts.reduce((sum, part) => sum + (part.documents ?? 0), 0),
    otherObjects: parts.reduce((sum, part) => sum + (part.otherObjects ?? 0), 0),
    resources: parts.flatMap((part) => part.resources ?? []),
    gaps: parts.flatMap((part) => part.gaps ?? []),
    unparsed: parts.flatMap((part) => part.unparsed ?? []),
    asoV1Objects: parts.flatMap((part) => part.asoV1Objects ?? []),
    references: parts.flatMap((part) => part.references ?? []),
    pins: parts.flatMap((part) => part.pins ?? []),
    managingObjects: parts.flatMap((part) => part.managingObjects ?? []),
    namespaces: parts.flatMap((part) => part.namespaces ?? []),
    notices: [...new Set(parts.flatMap((part) => part.notices ?? []))],
    renderedFor: parts.find((part) => part.renderedFor)?.renderedFor ?? null,
  };
}

function nothingReadGap(paths: string[], { files, unparsed }: Required<Part>): Gap {
  const hint = unparsed.length > 0 ? ` These do not parse: ${listSome(unparsed, FILES_SHOWN)}.` : '';
  const message = `Found no ASO resource in ${count(files.length, 'file')}.${hint}`;
  return { reason: 'nothing-read', subject: paths.join(', '), message };
}

/** An image says what runs, whatever chart brought it. Of several releases, the oldest has the most ahead of it. */
function surestFirst(pins: Pin[]): Pin[] {
  const sorted = pins.toSorted(
    (left, right) =>
      Number(right.from === 'image') - Number(left.from === 'image') ||
      compareReleases(left.release, right.release) ||
      compareText(left.file, right.file),
  );
  return uniqueBy(sorted, ({ release }) => release);
}

function hasSay({ resources, gaps, references }: Required<Part>): boolean {
  return resources.length + gaps.length + references.length > 0;
}

/** A root that holds nothing to check is only counted, with the first that does. */
function sourcesOf(parts: [string, Part][]): [string, Required<Part>][] {
  const all = [...groupBy(parts, ([name]) => name)]
    .map(([name, own]): [string, Required<Part>] => [name, joinParts(own.map(([, part]) => part))])
    .sort(
      ([left], [right]) =>
        Number(right === MANIFESTS_SOURCE) - Number(left === MANIFESTS_SOURCE) || compareText(left, right),
    );
  const kept = all.filter(([, part]) => hasSay(part));
  const idle = joinParts(all.flatMap(([, part]) => (hasSay(part) ? [] : part)));
  // A folder that only installs the operator speaks for those that name no release.
  const installers = surestFirst(all.flatMap(([, part]) => (part.resources.length === 0 ? part.pins : [])));
  const shared = installers.length === 1 ? installers : [];
  // Likewise one that only makes namespaces.
  const made = all.flatMap(([, part]) => (part.resources.length === 0 ? part.namespaces : []));
  const namespacesOf = ({ namespaces }: Required<Part>): NamespacePolicy[] => {
    const own = new Set(namespaces.map(({ name }) => name));
    return [...namespaces, ...made.filter(({ name }) => !own.has(name))];
  };
  if (kept.length === 0) return [[MANIFESTS_SOURCE, idle]];
  return kept.map(([name, part], index) => [
    name,
    {
      ...(index === 0 ? joinParts([part, idle]) : part),
      pins: part.pins.length > 0 ? part.pins : shared,
      namespaces: namespacesOf(part),
    },
  ]);
}

/** A chart's value that became an object's apiVersion has that object's finding. */
function withoutApplied(references: VersionReference[], resources: Resource[]): VersionReference[] {
  const applied = new Set(
    resources.flatMap(({ places }) =>
      places?.apiVersion ? `${places.apiVersion.file}:${places.apiVersion.line}` : [],
    ),
  );
  return references.filter(({ file, line }) => !applied.has(`${file}:${line}`));
}

export function inventoriesOf(
  parts: [source: string, part: Part][],
  { paths, unreadable, empty, skipped }: Pick<CheckedFiles, 'paths' | 'unreadable' | 'empty' | 'skipped'>,
  teamLabel?: string,
): Inventory[] {
  const whole = joinParts(parts.map(([, part]) => part));
  const isExplained = whole.gaps.some(({ reason }) =>
    ['unread-source', 'build-failed', 'tool-missing'].includes(reason),
  );
  const lacking = whole.resources.length > 0 ? empty : [nothingReadGap(paths, whole)];
  const markPatch = patchMarker(whole.resources);
  const sources = sourcesOf([
    [MANIFESTS_SOURCE, { gaps: unreadable }],
    ...parts,
    [MANIFESTS_SOURCE, { gaps: isExplained ? empty : lacking }],
  ]);
  return sources.map(
    (
      [name, { resources, gaps, files, pins, notices, renderedFor, namespaces, managingObjects, ...read }],
      index,
    ) =>
      createInventory({
        name,
        type: 'manifests',
        resources: withDistinctIds(resources.map(markPatch)),
        gaps,
        managingObjects,
        ...(pins.length > 0 && { pins: surestFirst(pins) }),
        ...(teamLabel && { teams: agreedTeams(teamLabel, namespaces) }),
        filesRead: {
          files: files.length,
          ...read,
          references: withoutApplied(read.references, resources),
          skipped: index === 0 ? skipped.map(({ path, by }) => ({ path, by })) : [],
          ...(notices.length > 0 && { notices }),
          ...(renderedFor && { renderedFor }),
          ...(agreedPolicies(namespaces) && { namespacePolicies: agreedPolicies(namespaces) }),
        },
      }),
  );
}
