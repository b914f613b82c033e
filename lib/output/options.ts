import type { Grouping } from './grouping';

export interface FormatOptions {
  groupBy?: Grouping;
  /** The absolute path, with forward slashes, of the folder that relative file names start from. */
  root?: string;
  /** The rules that were run. */
  rules?: { id: string; description: string }[];
}
