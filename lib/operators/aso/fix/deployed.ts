import { splitApiVersion } from '../../../model/group-kind';
import { remember } from '../../../model/util/collections';
import type { FieldPath } from '../../../model/util/field-path';
import { isObject, type JsonObject } from '../../../model/util/json';
import { patternsOf } from '../../../sources/files/api-names';
import type { Found } from '../../../sources/files/found';
import type { Readers } from '../../../sources/operator';
import { nameOf, type Rendered } from '../../../sources/render/build';
import type { SourceFile } from '../../../sources/render/repository';
import type { Root } from '../../../sources/render/root';
import { readVersion } from './rewrite';
import { nameIn, writtenPlaces, type Subject } from './subject';
import type { TextFile } from './text-file';

/** What Kustomize appends to a generated name. It changes with the content. */
const CONTENT_HASH = /-[a-z\d]{10}$/;

/** An object of any kind that a build gives. */
export interface Deployed {
  /** The same after an edit. */
  id: string;
  object: Rendered;
  /** The ASO object that it is, or those that it holds. */
  parts: Pick<Subject, 'id' | 'found' | 'placeOf' | 'written'>[];
}

const scannerFor = remember((operators: Readers) =>
  remember((value: JsonObject): Found[] => {
    const text = JSON.stringify(value);
    return patternsOf(operators[0].catalogue).anyPart.test(text) ? readVersion(text, operators).objects : [];
  }),
);

/** Its path in the object around it. Null inside a string. */
export function wayTo({ place }: Found): FieldPath | null {
  return place?.document.offset === 0 ? place.path : null;
}

/** The paths of the strings that hold an object. */
export function stringsWith(found: Found, value: unknown, path: FieldPath = []): FieldPath[] {
  if (typeof value === 'string') return value.includes(String(found.value.apiVersion)) ? [path] : [];
  const entries = Array.isArray(value) ? [...value.entries()] : isObject(value) ? Object.entries(value) : [];
  return entries.flatMap(([key, inner]) => stringsWith(found, inner, [...path, key]));
}

type FileOf = (file: SourceFile) => TextFile;

function placesOf(found: Found, object: Rendered, fileOf: FileOf): Pick<Subject, 'placeOf' | 'written'> {
  const way = wayTo(found);
  // No patch reaches into a string, so what stands in one is as it was written.
  for (const path of way ? [] : stringsWith(found, object.value)) {
    const file = fileOf(object.placeOf(path).file);
    const { kind, apiVersion } = found.value;
    const alike = file
      .objects()
      .filter(({ value }) => value.kind === kind && value.apiVersion === apiVersion);
    const written = alike.find(({ value }) => nameIn(value) === nameIn(found.value));
    if (written) return writtenPlaces(file, written);
  }
  return {
    placeOf(field, part) {
      const { file, line } = object.placeOf(way ? [...way, ...field] : [], part);
      return { file: fileOf(file), line };
    },
  };
}

export function deploymentsOf(root: Root, prefix: string, fileOf: FileOf, operators: Readers): Deployed[] {
  const repeats = new Map<string, number>();
  return root.objects
    .filter((object) => !root.plain.has(object) || root.followed.has(object))
    .map((object) => {
      const { kind, namespace, name } = nameOf(object);
      const { group } = splitApiVersion(String(object.value.apiVersion));
      const lasting = kind === 'ConfigMap' ? name.replace(CONTENT_HASH, '') : name;
      const key = JSON.stringify([prefix, object.cluster, object.managedBy, group, kind, namespace, lasting]);
      repeats.set(key, (repeats.get(key) ?? 0) + 1);
      const id = `${key}${repeats.get(key)}`;
      const held = root.followed.has(object) ? [] : scannerFor(operators)(object.value);
      const parts = held.map((found, index) => ({
        id: `${id} ${index}`,
        found,
        ...placesOf(found, object, fileOf),
      }));
      return { id, object, parts };
    });
}
