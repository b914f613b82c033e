import type { Distribution } from '../../catalogue/kind';
import type { Gap, Pin } from '../../model/inventory';
import { maskName } from '../../model/masking/shapes';
import type { ManagedBy } from '../../model/resource';
import { asObject, asText, type JsonObject } from '../../model/util/json';
import { UserError } from '../../model/util/user-error';
import type { Readers } from '../operator';
import { repositoryKey, shownAddress } from '../../model/address';
import { describePlace, locationOf, type Located, type Place } from './located';
import type { Caveats, RemoteRepository, Remotes } from './remote/remotes';
import type { Repository, SourceFile } from './repository';
import type { Runner } from './runner';
import { MissingToolError } from './tool';

/** An object as it would be applied. It may hold secrets. `placeOf([])` is the manifest or template that defines it. */
export interface Rendered extends Located<JsonObject> {
  /** What deploys it, the nearest first. */
  managedBy: ManagedBy[];
  /** Where it lands if it names no namespace. */
  defaultNamespace?: string;
  /** Set where it is deployed to another cluster than its root is. */
  cluster?: string;
}

/** For all those that only a generator in the cluster can name. */
export const SOME_CLUSTERS = 'generated clusters';

export interface ObjectName {
  kind: string;
  /** Null matches any. */
  namespace: string | null;
  name: string;
}

/** What all builds of one reading share. */
export interface Tools {
  operators: Readers;
  run: Runner['run'];
  remotes: Remotes;
  /** Those whose APIs a chart's `.Capabilities` sees. */
  releases: { from?: string; target: string };
  kubeVersion?: string;
  /** Whether `--exclude` names this real path. */
  isExcluded: (real: string) => boolean;
}

/** `cluster` is set where it concerns another cluster than that of its root. */
type Noted<Note> = Note & Pick<Rendered, 'cluster'>;

/** What was learnt on the way to one root's objects. */
export interface Notes {
  files: Set<SourceFile>;
  /** The templates of its charts, whether they rendered anything or not. */
  templates: Set<SourceFile>;
  /** Those of a build that failed or lacks a source, so that it cannot show what an edit does; each with the cause. */
  unproved: Map<SourceFile, string>;
  gaps: Noted<Gap>[];
  /** What was left out, and may be accepted. `what` reads "the chart redis", and `advice` is a sentence. */
  unread: Noted<{ address: string; what: string; advice?: string }>[];
  pins: Noted<Pin>[];
  notices: string[];
  usesCapabilities: boolean;
}

/** The rendering of one root. */
export interface Build extends Tools, Notes {
  /** The one that the root is in. Null for standard input. */
  repository: Repository | null;
  /** Among what the root has rendered so far. */
  find: (wanted: ObjectName) => Rendered | undefined;
}

/** A kind of object that makes a controller deploy others. */
export interface Deployer {
  /** It waits for these, while any other build may still yield them. */
  needs?: (object: Rendered) => ObjectName[];
  /** Where it deploys to, if not to the cluster that it is in. */
  clusterOf?: (object: Rendered) => string | undefined;
  /** Null where its source was not read, and `some` where a part was not. Both are noted. Throws a UserError where it fails. */
  render: (object: Rendered, build: Build) => Promise<Rendered[] | { some: Rendered[] } | null>;
}

export function emptyNotes(): Notes {
  const lists = { gaps: [], unread: [], pins: [], notices: [] };
  return { files: new Set(), templates: new Set(), unproved: new Map(), ...lists, usesCapabilities: false };
}

/** The same build with notes of its own, which count only once they are joined. */
export function fork(build: Build): Build {
  return { ...build, ...emptyNotes() };
}

/** `cluster` is the one that the forked build deployed to. */
export function join(build: Notes, forked: Notes, cluster?: string): void {
  const placed = <Note>(notes: Note[]): Note[] =>
    cluster ? notes.map((own) => ({ ...own, cluster })) : notes;
  for (const file of forked.files) build.files.add(file);
  for (const file of forked.templates) build.templates.add(file);
  for (const [file, cause] of forked.unproved) build.unproved.set(file, cause);
  build.gaps.push(...placed(forked.gaps));
  build.unread.push(...placed(forked.unread));
  build.pins.push(...placed(forked.pins));
  build.notices.push(...forked.notices);
  build.usesCapabilities ||= forked.usesCapabilities;
}

export function nameOf({ value, defaultNamespace }: Rendered): ObjectName {
  const { name, namespace } = asObject(value.metadata);
  return {
    kind: asText(value.kind) ?? '',
    namespace: asText(namespace) ?? defaultNamespace ?? null,
    name: asText(name) ?? '',
  };
}

/** `Secret team-a/values`. */
export function describeName({ kind, namespace, name }: ObjectName): string {
  return `${maskName(kind)} ${namespace ? `${maskName(namespace)}/` : ''}${maskName(name)}`;
}

export function notePin(
  build: Build,
  release: string | null | undefined,
  from: Pin['from'],
  place: Located,
): void {
  if (release)
    build.pins.push({ operator: build.operators[0].name, release, from, ...locationOf(place.placeOf([])) });
}

export function distributionOf({ operators }: Build): Distribution | undefined {
  return operators[0].catalogue.conventions.distribution;
}

export function noteUnproved({ unproved }: Notes, files: Iterable<SourceFile>, cause: string): void {
  for (const file of files) if (!unproved.has(file)) unproved.set(file, cause);
}

export function noteFailure(
  build: Build,
  subject: string | Place,
  error: unknown,
  consequence: string,
): void {
  if (!(error instanceof UserError)) throw error;
  const message = `${consequence} ${error.message}${error instanceof MissingToolError ? '' : '.'}`;
  noteUnproved(build, build.files, message);
  build.gaps.push({
    reason: error instanceof MissingToolError ? 'tool-missing' : 'build-failed',
    subject: typeof subject === 'string' ? subject : describePlace(subject),
    message,
  });
}

/** What a remote source gives. Null where it is not allowed or fails, and then that is noted. */
export async function readRemote<Content>(
  build: Build,
  { url, what }: { url: string; what: string },
  read: () => Promise<Content | null>,
): Promise<Content | null> {
  const address = shownAddress(url);
  try {
    const content = await read();
    const { notices = [], unread = [] }: Caveats = content ?? { unread: [{ address, what }] };
    build.notices.push(...notices);
    build.unread.push(...unread);
    return content;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    build.gaps.push({
      reason: 'unreadable',
      subject: address,
      message: `It was not read: ${error.message}.`,
    });
    return null;
  }
}

export function isOwnRepository(url: string, { repository }: Build): boolean {
  return repository?.remotes().some((remote) => repositoryKey(remote) === repositoryKey(url)) ?? false;
}

/** The root's own repository, as it is on the disk, or another one. */
export function repositoryAt(
  wanted: RemoteRepository,
  what: string,
  build: Build,
): Promise<Repository | null> {
  if (isOwnRepository(wanted.url, build)) return Promise.resolve(build.repository);
  return readRemote(build, { url: wanted.url, what }, () => build.remotes.repository(wanted));
}
