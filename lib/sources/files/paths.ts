import path from 'node:path';

/** Told of a path before it is read, or sought in vain. */
export type OnPath = (entry: string, isFolder: boolean) => void;

export function toSlashes(entry: string): string {
  return entry.replaceAll(path.sep, '/');
}

/** From the outermost down to `entry` itself. */
export function pathsDownTo(entry: string): string[] {
  const parent = path.dirname(entry);
  return parent === entry ? [entry] : [...pathsDownTo(parent), entry];
}

/** Both paths are absolute and normal. A folder is within itself. */
export function isWithin(folder: string, entry: string): boolean {
  return entry === folder || entry.startsWith(folder.endsWith(path.sep) ? folder : folder + path.sep);
}
