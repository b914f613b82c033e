import { compact } from '../../model/compact';
import { splitApiVersion } from '../../model/group-kind';
import { managedByKey } from '../../model/managed-by';
import { isAboutAField } from '../../model/predicates';
import type { Resource, WrittenAs } from '../../model/resource';
import { stableId } from '../../model/stable-id';
import { remember, uniqueBy } from '../../model/util/collections';
import { formatPath, parsePattern, type FieldPath } from '../../model/util/field-path';
import { asObject, type JsonObject } from '../../model/util/json';
import { isVariable } from '../../model/util/variables';
import { patternsOf } from '../files/api-names';
import type { CheckedFile, Content, Found } from '../files/found';
import { MANIFESTS_SOURCE, toResource, writtenAsOf } from '../files/resource';
import { scanFile } from '../files/scan';
import type { Readers } from '../operator';
import type { Rendered } from './build';
import { describePlace, locationOf, type Part, type Place } from './located';
import type { SourceFile } from './repository';

export interface Reading {
  operators: Readers;
  /** The name of the source. */
  source: string;
  /** What a file holds as it is written, if it names an operator's API. */
  written: (file: SourceFile) => CheckedFile | undefined;
}

/** Null for an object that plainly has nothing of an operator's. */
const scannerFor = remember((operators: Readers) =>
  remember((value: JsonObject): Content | null => {
    const text = JSON.stringify(value);
    const isPlain = typeof value.apiVersion === 'string' && !isVariable(value.apiVersion);
    const isOurs = operators.some(({ catalogue }) => patternsOf(catalogue).anyPart.test(text));
    return isPlain && !isOurs ? null : scanFile(text, '', operators);
  }),
);

/** The resources that stand at these places as the files are written. The first place is the object's own. */
function writtenAs(resource: Resource, places: Place[], { written }: Reading): WrittenAs[] {
  const { group, kind } = resource;
  const all = places.flatMap(({ file, line, selects }): WrittenAs[] => {
    if (selects)
      return [
        {
          id: stableId(MANIFESTS_SOURCE, group, kind, null, selects, file.name),
          namespace: null,
          name: selects,
          file: file.name,
        },
      ];
    const alike = written(file)?.resources.filter((own) => own.group === group && own.kind === kind) ?? [];
    const named = alike.filter(({ name }) => name === resource.name);
    const candidates = named.length > 0 ? named : alike;
    const own = candidates.findLast(({ location }) => (location?.line ?? 0) <= line) ?? candidates[0];
    return own ? [writtenAsOf(own), ...(own.writtenAs ?? [])] : [];
  });
  return uniqueBy(all, ({ id }) => id);
}

function resourceOf(found: Found, object: Rendered, reading: Reading): Resource {
  // Nothing is known of the places within a string.
  const way = found.place?.document.offset === 0 ? found.place.path : null;
  const placeOf = (field: FieldPath, part?: Part): Place =>
    object.placeOf(way ? [...way, ...field] : [], part);
  const origin = placeOf([]);
  const metadata = asObject(found.value.metadata);
  const namespace =
    way?.length === 0 &&
    found.operator === reading.operators[0] &&
    !metadata.namespace &&
    object.defaultNamespace;
  const value = namespace ? { ...found.value, metadata: { ...metadata, namespace } } : found.value;
  const lineOf: Found['lineOf'] = (field, within) => placeOf(field, { within }).line;
  const read = toResource({ ...found, value, lineOf }, origin.file.name, {
    source: reading.source,
    key: origin.file.key,
  });

  const places = new Map([
    ['apiVersion', placeOf(['apiVersion'])],
    ...(read.unknownValues ?? []).map(({ path }) => [path, placeOf(parsePattern(path))] as const),
    ...read.validationErrors
      .filter(isAboutAField)
      .map(
        ({ path, problem }) =>
          [formatPath(path), placeOf(path, { isKey: problem === 'unknown-field' })] as const,
      ),
  ]);
  const resource: Resource = {
    ...read,
    managedBy: uniqueBy(
      [
        ...read.managedBy,
        ...object.managedBy.filter(({ kind }) => !read.managedBy.some((own) => own.kind === kind)),
      ],
      managedByKey,
    ),
    builtThrough: object.builtThrough?.() ?? [],
    places: Object.fromEntries([...places].map(([path, place]) => [path, locationOf(place)])),
    writtenAs: writtenAs(read, [origin, ...places.values()], reading),
  };
  delete resource.lines;
  if (object.managedBy.some(({ tool }) => tool === 'helm')) resource.isFromChart = true;
  return compact(resource);
}

export type ReadObject = Pick<CheckedFile, 'resources' | 'gaps' | 'foreignObjects'> & {
  asoV1Objects: Place[];
  references: (Content['references'][number] & { place: Place })[];
};

const FOREIGN: ReadObject = { resources: [], gaps: [], foreignObjects: 1, asoV1Objects: [], references: [] };

/** Validates and masks what a rendered object is or holds, as for a file. */
export function readRendered(object: Rendered, reading: Reading): ReadObject {
  const content = scannerFor(reading.operators)(object.value);
  if (!content) return FOREIGN;
  const place = (): Place => object.placeOf([]);
  const isCrd = splitApiVersion(String(object.value.apiVersion)).group === 'apiextensions.k8s.io';
  return {
    resources: content.objects.map((found) => resourceOf(found, object, reading)),
    gaps: content.gaps.map((gap) => ({ ...gap, subject: describePlace(place()) })),
    foreignObjects: content.foreignObjects,
    asoV1Objects: content.asoV1Objects.map(place),
    references: isCrd ? [] : content.references.map((reference) => ({ ...reference, place: place() })),
  };
}
