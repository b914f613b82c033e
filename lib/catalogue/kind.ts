import type { GroupKind } from '../model/group-kind';
import { isAfter, type History, type ReleaseSpan } from '../model/release';
import type { Resource } from '../model/resource';
import { mapChildren, type Schema, type SecretFields, type SecretReferenceShape } from '../model/schema';
import { memoize, once } from '../model/util/collections';
import { formatPath, toPattern, type FieldPath } from '../model/util/field-path';
import type { JsonObject } from '../model/util/json';
import type { GroupFile, IndexFile, KindDetail, KindFacts } from './format';

export interface ApiVersion {
  name: string;
  served: ReleaseSpan;
  specHistory: () => History<Schema>;
  removedStatus: () => History<string[]>;
}

export interface Kind extends Omit<KindFacts, 'versions'> {
  versions: ReadonlyMap<string, ApiVersion>;
  secretFields: () => SecretFields;
  conventions?: Conventions;
}

/** How a repository installs an operator. Each gives null for what is not the operator's. */
export interface Distribution {
  /** `isUpstream`: it is known to hold the operator alone, so that it need not be read. */
  atUrl: (url: string) => { release: string; isUpstream: boolean } | null;
  /** The release is null for a range of versions. */
  ofChart: (
    url: string,
    name: string,
    version?: string,
  ) => { release: string | null; isUpstream: boolean } | null;
  ofImage: (image: string) => string | null;
  /** From the `image` of its chart's values. */
  ofImageValues: (image: JsonObject) => string | null;
  ofDeployment: (object: JsonObject) => { release: string; path: FieldPath } | null;
}

/** How an operator treats its objects, beyond what its CRDs show. Without these, it is taken to follow Kubernetes. */
export interface Conventions {
  /** Whether an API that the catalogue lacks is the operator's all the same. */
  isOwnApi?: (group: string, version: string) => boolean;
  /** The names of versions that show an API to be meant as the operator's, whatever its group. */
  ownVersion?: RegExp;
  /** How those begin that no other project uses, even for a release or an image. */
  versionPrefix?: RegExp;
  /** Whether a later release could add a version of this name. */
  couldBeNewVersion?: (version: string, kind: Kind) => boolean;
  /** The name under which the operator goes on reconciling a version once that is removed. */
  rewriteOf?: (version: string) => string | null;
  /** Whether it reconciles at the version in `spec.originalVersion`, whichever is stored. */
  hasOriginalVersion?: boolean;
  /** Whether a kind is another project's, whose objects embed the operator's. */
  isHost?: (kind: GroupKind) => boolean;
  /** Its own name in managedFields. */
  fieldManager?: string;
  /** What its webhook puts in a field of the spec that the author has left out. */
  defaultedName?: { field: string; nameOf: (object: JsonObject, kind: Kind) => string | null };
  /** The annotation by which a namespace sets the policy of its objects. */
  policyAnnotation?: string;
  /** The Service that its own CRDs and webhooks name. */
  webhookService?: string;
  distribution?: Distribution;
  /** What more it keeps of an object. `document` is the masked copy, and all that comes from `object` must be masked. */
  describe?: (
    document: JsonObject,
    object: JsonObject,
    kind: Kind | undefined,
  ) => Pick<Resource, 'owner' | 'armId' | 'azureName' | 'lifecycle' | 'details'>;
}

/** What the builder made of one or more bundles. */
export interface GeneratedFiles {
  index: IndexFile;
  readGroup: (group: string) => GroupFile;
}

interface Group {
  kinds: Record<string, KindDetail>;
  schema: (row: number) => Schema;
}

function openGroup({ kinds, schemas, hasAllKeywords }: GroupFile): Group {
  const schema: Group['schema'] = memoize((row) => {
    const stored = schemas[row];
    if (!stored) throw new Error(`The catalogue has no schema in row ${row}`);
    return mapChildren(hasAllKeywords ? stored : { ...stored, isBasic: true }, schema);
  });
  return { kinds, schema };
}

export function byName(versions: ApiVersion[]): Kind['versions'] {
  return new Map(versions.map((version) => [version.name, version]));
}

function openKind(facts: KindFacts, group: () => Group): Kind {
  const detail = (): KindDetail | undefined => group().kinds[facts.kind];
  const versions = Object.entries(facts.versions).map(([name, served]): ApiVersion => ({
    name,
    served,
    specHistory: once(() =>
      (detail()?.versions[name]?.spec ?? []).map(([release, row]) => [release, group().schema(row)]),
    ),
    removedStatus: () => detail()?.versions[name]?.removedStatus ?? [],
  }));
  const secretFields = once(() => new Map(Object.entries(detail()?.secretFields ?? {})));
  return { ...facts, versions: byName(versions), secretFields };
}

/** A group's file is read when one of its kinds is first asked for a schema. */
export function openKinds({ index, readGroup }: GeneratedFiles): Kind[] {
  const group = memoize((name: string) => openGroup(readGroup(name)));
  return index.kinds.map((facts) => openKind(facts, () => group(facts.group)));
}

export function secretShapeAt(kind: Kind, path: FieldPath): SecretReferenceShape | undefined {
  return kind.secretFields().get(formatPath(toPattern(path)));
}

export function valueAtRelease<Value>(history: History<Value>, release: string): Value | undefined {
  return history.findLast(([changedIn]) => !isAfter(changedIn, release))?.[1];
}

export function endingAt<Served extends { served: ReleaseSpan }>(subject: Served, release: string): Served {
  return { ...subject, served: { ...subject.served, until: subject.served.until ?? release } };
}

export function droppedIn(kind: Kind, release: string): Kind {
  const versions = [...kind.versions.values()].map((version) => endingAt(version, release));
  return { ...endingAt(kind, release), versions: byName(versions) };
}
