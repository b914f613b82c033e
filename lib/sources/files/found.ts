import type { Gap, VersionReference } from '../../model/inventory';
import type { Resource } from '../../model/resource';
import type { FieldPath } from '../../model/util/field-path';
import type { JsonObject } from '../../model/util/json';
import { stepsTo, type Node } from '../../model/yaml/syntax';
import type { OperatorReader } from '../operator';

/** A parsed document: of the file, or inside one of its strings. */
export interface Document {
  text: string;
  root: () => Node | undefined;
  /** Where the root begins, which is known without building it. */
  start: number;
  /** Where it begins in the file. Null inside a quoted or folded string, whose text is not the file's. */
  offset: number | null;
  lineAt: (offset: number) => number;
}

export function nodeAt({ root }: Document, path: FieldPath): Node | undefined {
  const top = root();
  return top && stepsTo(top, path)[path.length]?.node;
}

/** An operator's object in a file, with its secret values: use it and drop it. */
export interface Found {
  value: JsonObject;
  operator: OperatorReader;
  /** `partial`: only its apiVersion, kind and name could be read from a template. */
  form: 'whole' | 'embedded' | 'partial';
  /** The Kubernetes object around it. */
  host: JsonObject | null;
  isPatch: boolean;
  /** The line of a field, or of the nearest thing around it. `within` is a line of the field's own text. */
  lineOf: (path: FieldPath, within?: number) => number;
  /** Where the text of its apiVersion is in the file, if it can be edited there. */
  apiVersionOffset: () => number | null;
  repeatedKeys?: FieldPath[];
  /** Null where it was not parsed. */
  place: { document: Document; path: FieldPath } | null;
}

export function foundOnLine(value: JsonObject, line: number, operator: OperatorReader): Found {
  const unplaced = { lineOf: () => line, apiVersionOffset: () => null, place: null };
  return { value, operator, form: 'partial', host: null, isPatch: false, ...unplaced };
}

/** How Kustomize picks the objects to change. A part that is null matches any. */
export interface Selector {
  group: string | null;
  version: string | null;
  kind: string | null;
  name: string | null;
  line: number;
}

/** One value that a JSON patch or a replacement sets, or undefined where it only needs the field. It may be secret. */
export interface Assignment {
  path: FieldPath;
  value: unknown;
}

/** An entry of a kustomization: a patch file, or assignments, for a target or for what the patch itself names. */
export interface PatchEntry {
  target: Selector | null;
  file: string | null;
  assignments: Assignment[];
}

/** A field that a kustomization names by its path, in the objects of a target. */
export interface Pointer {
  target: Selector;
  path: FieldPath;
  file: string;
}

export type Reference = Omit<VersionReference, 'file'>;

/** All that one file holds. */
export interface Content {
  documents: number;
  objects: Found[];
  gaps: Gap[];
  /** It does not parse, and plainly holds nothing of an operator's. */
  isUnparsed: boolean;
  patchEntries: PatchEntry[];
  /** The files, folders and addresses that it builds on, if it is a kustomization. */
  includes: string[];
  /** For a file that is a JSON patch. */
  assignments: Assignment[];
  /** Those that name an API version, and the actions of a template that do. */
  selectors: Selector[];
  references: Reference[];
  /** How many objects belong to no known operator. */
  foreignObjects: number;
  /** Their lines. */
  asoV1Objects: number[];
  /** It is a script or a template of some other language, which `fix` can neither edit nor mask. */
  isSourceText: boolean;
}

/** A file whose objects are checked and masked. Its assignments are not, until their target is known. */
export interface CheckedFile extends Omit<Content, 'objects'> {
  /** As it is shown. */
  file: string;
  /** The same for every way of naming it, as `patchEntries` name it too. */
  key: string;
  resources: Resource[];
}

export function emptyContent(): Content {
  return {
    documents: 0,
    objects: [],
    gaps: [],
    isUnparsed: false,
    patchEntries: [],
    includes: [],
    assignments: [],
    selectors: [],
    references: [],
    foreignObjects: 0,
    asoV1Objects: [],
    isSourceText: false,
  };
}
