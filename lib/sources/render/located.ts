import type { BuildStep, Location } from '../../model/resource';
import { remember } from '../../model/util/collections';
import { valuesAt, type FieldPath } from '../../model/util/field-path';
import { asList, isObject, type JsonObject } from '../../model/util/json';
import { lineFinder } from '../../model/util/lines';
import { decodeText } from '../../model/util/read-text';
import { UserError } from '../../model/util/user-error';
import { YamlError } from '../../model/yaml/error';
import { budgetFor } from '../../model/yaml/limits';
import { parseDocument } from '../../model/yaml/parse';
import { splitDocuments } from '../../model/yaml/split';
import { lineAtPath } from '../files/found';
import type { SourceFile } from './repository';

export interface Place {
  file: SourceFile;
  line: number;
  /** In a JSON patch or a replacement: the name that it selects, or `*`. */
  selects?: string;
}

export interface Part {
  /** Whether the key is sought, which may stand elsewhere than its value. */
  isKey?: boolean;
  /** A line of the text that the field holds. */
  within?: number;
}

/** A value, and where a person would edit each part of it. Places only guide: no verdict depends on one. */
export interface Located<Value = unknown> {
  value: Value;
  placeOf: (path: FieldPath, part?: Part) => Place;
  /** Of a rendered object: the charts, overlays and objects that bring it to the cluster, the nearest first. */
  builtThrough?: () => BuildStep[];
}

export function locationOf({ file, line }: Place): Location {
  return { file: file.name, line };
}

export function describePlace({ file, line }: Place): string {
  return `${file.name}:${line}`;
}

export function at(outer: Located, ...path: FieldPath): Located {
  return {
    value: valuesAt(outer.value, path)[0],
    placeOf: (inner, part) => outer.placeOf([...path, ...inner], part),
  };
}

export function itemsAt(outer: Located, ...path: FieldPath): Located[] {
  return asList(valuesAt(outer.value, path)[0]).map((_, index) => at(outer, ...path, index));
}

export function holdsObject(located: Located): located is Located<JsonObject> {
  return isObject(located.value);
}

/** The items of a `List`, or else the object itself. */
export function objectsIn(document: Located): Located<JsonObject>[] {
  const { value } = document;
  if (Array.isArray(value)) return itemsAt(document).flatMap(objectsIn);
  if (!holdsObject(document)) return [];
  const { kind, items } = document.value;
  const isList = String(kind).endsWith('List') && Array.isArray(items);
  return isList ? itemsAt(document, 'items').flatMap(objectsIn) : [document];
}

export interface Documents {
  documents: Located[];
  /** For the first document that does not parse. */
  error?: UserError;
}

function parseLocated(text: string, placeAt: (line: number) => Place): Documents {
  const [budget, lineAt] = [budgetFor(text), lineFinder(text)];
  const result: Documents = { documents: [] };
  for (const chunk of splitDocuments(text)) {
    const parsed = parseDocument(chunk, budget);
    if (parsed instanceof YamlError) {
      const place = placeAt(lineAt(chunk.offset + parsed.position));
      result.error ??= new UserError(`${describePlace(place)} does not parse: ${parsed.message}`);
    } else if (parsed.value !== null) {
      const document = { ...parsed, ...chunk, lineAt: (offset: number) => lineAt(chunk.offset + offset) };
      result.documents.push({
        value: parsed.value,
        placeOf: (path, part) => placeAt(lineAtPath(document, path, part?.within)),
      });
    }
  }
  return result;
}

export const textOf = remember(({ bytes }: SourceFile) => decodeText(bytes));

export const parseFile = remember((file: SourceFile) =>
  parseLocated(textOf(file), (line) => ({ file, line })),
);

/** The YAML that a string holds, such as a patch or a chart's values. */
export function parseString(text: Located): Documents {
  return parseLocated(
    typeof text.value === 'string' ? text.value : JSON.stringify(text.value ?? null),
    (within) => text.placeOf([], { within }),
  );
}

export function orThrow({ documents, error }: Documents): Located[] {
  if (error) throw error;
  return documents;
}
