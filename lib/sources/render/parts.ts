import { omit } from 'es-toolkit/object';
import type { Gap, VersionReference } from '../../model/inventory';
import type { Resource } from '../../model/resource';
import { unreadGap } from '../../model/unread-source';
import { compareText, groupBy, uniqueBy } from '../../model/util/collections';
import { referencesOf, type Part } from '../files/inventory';
import { namespacePolicyOf } from '../files/namespaces';
import { SOME_CLUSTERS, type Notes, type Rendered } from './build';
import { locationOf } from './located';
import { managingObjectsIn } from './managing-objects';
import { readRendered, type Reading } from './resources';
import type { Root } from './root';

const HOW_TO_READ = 'Run again with --fetch, or name a checkout with --repo URL=DIR.';

/** One for each source, however many use it. */
export function unreadGaps(unread: Notes['unread']): Gap[] {
  return [...groupBy(unread, ({ address }) => address)].map(([subject, own]) => {
    const advice = own.find((one) => one.advice)?.advice ?? HOW_TO_READ;
    return unreadGap(
      subject,
      own.map(({ what }) => what),
      advice,
    );
  });
}

/** The literal versions of the templates, where these values render no object at them. */
function switchedOff(
  { templates }: Root,
  resources: Resource[],
  { written, operators }: Reading,
): VersionReference[] {
  const keyOf = ({ location, group, kind, version }: Resource): string =>
    JSON.stringify([location?.file, group, kind, version?.version]);
  const rendered = new Set(resources.map(keyOf));
  return [...templates].flatMap((file) =>
    (written(file)?.resources ?? []).flatMap((own) => {
      const { operator, group, kind, version, location } = own;
      if (operator !== operators[0].name || !version || !location || rendered.has(keyOf(own))) return [];
      return { ...location, key: file.key, group, kind, versions: [version.version], isSwitchedOff: true };
    }),
  );
}

function partOf(objects: Rendered[], root: Root, reading: Reading): Part {
  // Two Kustomizations may well apply one file.
  const distinct = uniqueBy(objects, ({ value, defaultNamespace }) => (defaultNamespace ? {} : value));
  const read = distinct.map((object) => (root.followed.has(object) ? null : readRendered(object, reading)));
  const resources = uniqueBy(
    read.flatMap((own) => own?.resources ?? []),
    ({ id, document, validationErrors }) => JSON.stringify([id, document, validationErrors]),
  );
  return {
    resources,
    gaps: read.flatMap((own) => own?.gaps ?? []),
    namespaces: distinct.flatMap(({ value }) => namespacePolicyOf(value, reading.operators[0])),
    documents: distinct.length,
    otherObjects: read.reduce((sum, own) => sum + (own?.foreignObjects ?? 1), 0),
    asoV1Objects: read.flatMap((own) => own?.asoV1Objects.map(locationOf) ?? []),
    references: read.flatMap(
      (own) =>
        own?.references.map(({ place, ...reference }) => ({
          ...reference,
          ...locationOf(place),
          key: place.file.key,
        })) ?? [],
    ),
  };
}

type Placed = Pick<Rendered, 'cluster'>;

/** What was not read in the root's own cluster may deploy to any other, as may what goes to unknown ones. */
function concernsAll({ cluster }: Placed): boolean {
  return !cluster || cluster === SOME_CLUSTERS;
}

function notesOn(cluster: string | undefined, { files, gaps, unread }: Notes): Part {
  const concerns = (note: Placed): boolean => concernsAll(note) || note.cluster === cluster;
  const byPlace = (left: Gap, right: Gap): number =>
    compareText(left.subject + left.message, right.subject + right.message);
  const own = gaps.filter(concerns).map((gap) => omit(gap, ['cluster']));
  return {
    files: [...files].map(({ name }) => name),
    gaps: [...own, ...unreadGaps(unread.filter(concerns))].sort(byPlace),
  };
}

/** What a root adds to its source, and to one for each other cluster that it deploys to. */
export function partsOf(root: Root, reading: Reading): [source: string, part: Part][] {
  const byCluster = groupBy(
    root.objects.filter((object) => !root.plain.has(object)),
    ({ cluster }) => cluster,
  );
  const sourceOf = (cluster?: string): string =>
    cluster ? `${reading.source} (${cluster})` : reading.source;
  const managingObjects = managingObjectsIn(root.objects);
  const parts = [...byCluster].map(([cluster, objects]): [string, Part] => {
    const source = sourceOf(cluster);
    return [source, { ...partOf(objects, root, { ...reading, source }), managingObjects }];
  });
  const resources = parts.flatMap(([, part]) => part.resources ?? []);
  const written = [...root.files].flatMap((file) => {
    const own = reading.written(file);
    return own ? referencesOf(own) : [];
  });
  const nameOf = ({ group, kind, versions }: VersionReference): string =>
    JSON.stringify([group, kind, versions]);
  const named = new Set(written.map(nameOf));
  for (const [, part] of parts) part.references = part.references?.filter((own) => !named.has(nameOf(own)));
  const { gaps, unread, pins, notices } = root;
  const references = [...written, ...switchedOff(root, resources, reading)];
  const others = [...gaps, ...unread].filter((note) => !concernsAll(note)).map(({ cluster }) => cluster);
  const inUse = [...byCluster.keys()].filter((_, index) => parts[index]?.[1].resources?.length);
  return [
    [reading.source, { notices: notices.toSorted(compareText), references }],
    ...[...new Set([undefined, ...inUse, ...others])].map((cluster): [string, Part] => [
      sourceOf(cluster),
      notesOn(cluster, root),
    ]),
    ...pins.map(({ cluster, ...pin }): [string, Part] => [sourceOf(cluster), { pins: [pin] }]),
    ...parts,
  ];
}
