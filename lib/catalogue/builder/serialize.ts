import { isObject } from '../../model/util/json';
import type { GeneratedCatalogue } from './build';

function oneEntryPerLine(value: unknown): string {
  if (Array.isArray(value)) return `[\n${value.map((item) => JSON.stringify(item)).join(',\n')}\n]`;
  return isObject(value) ? objectLines(value, (entry) => JSON.stringify(entry)) : JSON.stringify(value);
}

function objectLines(object: object, write: (value: unknown) => string): string {
  const lines = Object.entries(object).map(([key, value]) => `${JSON.stringify(key)}:${write(value)}`);
  return `{\n${lines.join(',\n')}\n}`;
}

/** One entry a line keeps a file small and its diffs readable. */
export function serializeFile(content: object): string {
  return `${objectLines(content, oneEntryPerLine)}\n`;
}

/** The text of each generated file, by path. */
export function serializeCatalogue({ index, groups }: GeneratedCatalogue): Map<string, string> {
  const files: [string, object][] = [...groups].map(([group, file]) => [`groups/${group}.json`, file]);
  files.unshift(['index.json', index]);
  return new Map(files.map(([name, content]) => [name, serializeFile(content)]));
}
