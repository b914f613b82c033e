import type { Gap, Pin, SkippedPath, VersionReference } from '../../model/inventory';
import type { Resource } from '../../model/resource';
import type { FieldPath } from '../../model/util/field-path';
import type { JsonObject } from '../../model/util/json';
import { stepsTo, type Node } from '../../model/yaml/syntax';
import type { OperatorReader } from '../operator';
import type { Checkout, NamedPath } from './checkout';
import type { NamespacePolicy } from './namespaces';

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

/** `within` counts only in a literal block: no other string keeps its lines as they are in the file. */
export function lineAtPath(document: Document, path: FieldPath, within = 0): number {
  const { root, start, offset, lineAt } = document;
  const node = within > 0 && offset !== null ? nodeAt(document, path) : undefined;
  if (node?.style === 'literal') return lineAt(node.start) + within - 1;
  if (path.length === 0) return lineAt(start);
  const top = root();
  return lineAt((top && stepsTo(top, path).at(-1)?.start) ?? 0);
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

export type Reference = Omit<VersionReference, 'file' | 'key'>;

/** All that one file holds. */
export interface Content {
  documents: number;
  objects: Found[];
  gaps: Gap[];
  /** It does not parse, and plainly holds nothing of an operator's. */
  isUnparsed: boolean;
  pins: Omit<Pin, 'file'>[];
  namespaces: NamespacePolicy[];
  references: Reference[];
  /** How many objects belong to no known operator. */
  foreignObjects: number;
  /** Their lines. */
  asoV1Objects: number[];
  /** It is a script or a template of some other language, which `fix` can neither edit nor mask. */
  isSourceText: boolean;
}

/** A file whose objects are checked and masked. */
export interface CheckedFile extends Omit<Content, 'objects'> {
  /** As it is shown. */
  file: string;
  /** The same for every way of naming it. */
  real: string;
  /** Its path as ids hold it. */
  key: string;
  /** Null for a stream. */
  checkout: Checkout | null;
  resources: Resource[];
  /** Whether a tool may build from it: a kustomization, a Chart.yaml, or a file that names Flux or Argo CD. */
  isEntry?: boolean;
  /** Of such a file only, since a stream cannot be read again. */
  bytes?: Buffer;
}

export interface CheckedFiles {
  /** As the user named them. */
  paths: string[];
  named: Map<NamedPath, Checkout>;
  files: CheckedFile[];
  unreadable: Gap[];
  /** For the named paths that gave nothing to read. */
  empty: Gap[];
  skipped: (SkippedPath & { real: string })[];
  /** Whether there is an entry point among the files, or a kustomization above them. */
  mayBuild: boolean;
}

export function emptyContent(): Content {
  return {
    documents: 0,
    objects: [],
    gaps: [],
    isUnparsed: false,
    pins: [],
    namespaces: [],
    references: [],
    foreignObjects: 0,
    asoV1Objects: [],
    isSourceText: false,
  };
}
