import { isUtf8 } from 'node:buffer';
import { once } from '../../../model/util/collections';
import { lineFinder } from '../../../model/util/lines';
import { decodeText } from '../../../model/util/read-text';
import { isSopsFile } from '../../../model/util/variables';
import type { Found } from '../../../sources/files/found';
import type { Readers } from '../../../sources/operator';
import { mappingsOf, type Mapping } from './mappings';
import { readVersion } from './rewrite';

const NOT_UTF_8 = 'is not UTF-8, so it could not be written back byte for byte. Save it as UTF-8.';
const ENCRYPTED = 'is signed by SOPS, which would refuse it after an edit. Change it with sops edit.';

/** A file as it is written, with its secrets. */
export interface TextFile {
  /** Its real path, or its name where it has none. */
  real: string;
  name: string;
  text: string;
  objects: () => Found[];
  mappings: () => Mapping[];
  lineAt: (offset: number) => number;
  /** Why it cannot be edited. */
  obstacle?: string;
  /** Whether it is part of a build that failed, or that lacks a source. */
  isUnproved?: boolean;
  /** Whether it is a chart's template or values, of which other values may use more. */
  isOfChart?: boolean;
  /** Why no build shows what its patches do. */
  doubt?: string;
}

export interface Place {
  file: TextFile;
  line: number;
}

export function describePlace({ file, line }: Place): string {
  return `${file.name}:${line}`;
}

export function openText(
  real: string,
  name: string,
  bytes: Buffer,
  operators: Readers,
  earlier?: TextFile,
): TextFile {
  const isExact = isUtf8(bytes);
  const text = isExact ? bytes.toString() : decodeText(bytes);
  const cause = isSopsFile(text) ? ENCRYPTED : isExact ? undefined : NOT_UTF_8;
  // Parsing is what takes the time.
  const same = earlier?.text === text ? earlier : undefined;
  return {
    real,
    name,
    text,
    objects: same?.objects ?? once(() => readVersion(text, operators).objects),
    mappings: same?.mappings ?? once(() => mappingsOf(text)),
    lineAt: lineFinder(text),
    obstacle: cause && `${name} ${cause}`,
  };
}
