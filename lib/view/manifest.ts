import type { Finding } from '../model/finding';
import type { Gap } from '../model/inventory';
import type { Verdict } from '../model/report';
import type { NodeName, Snippet, Some, Tally } from './types';

export const MAX_MANIFEST_MEGABYTES = 1;

export const MANIFEST_TYPE = 'application/yaml';

export const TOO_LARGE = `The YAML is larger than the limit of ${MAX_MANIFEST_MEGABYTES} MB. Use aso-ready check on the file instead.`;

export interface ManifestVerdict {
  verdict: Verdict;
  counts: Tally & { gaps: number; resources: number };
}

export interface ManifestFinding extends Finding {
  about: NodeName | null;
  snippet: Snippet | null;
  /** Whether the fixed YAML no longer has it. */
  isFixed: boolean;
}

/** What `check` and `fix` say of some YAML that was pasted. */
export interface ManifestCheck extends ManifestVerdict {
  installed: string | null;
  target: string;
  /** The worst first. */
  findings: Some<ManifestFinding>;
  gaps: Some<Gap>;
  notices: string[];
  /** Null where `fix` changes nothing. */
  fixed: (ManifestVerdict & { yaml: string }) | null;
  /** What `fix` changed, what to take care of, and what it left and why. */
  fixSummary: string;
}

const LINES_AROUND = 2;
const MAX_LINE_LENGTH = 200;

export function linesOf(text: string): string[] {
  return text.split(/\r\n?|\n/);
}

/** A line and its neighbours, by their numbers. */
export function excerptOf(lines: string[], line: number): { number: number; text: string }[] {
  const start = Math.max(0, line - 1 - LINES_AROUND);
  return lines.slice(start, line + LINES_AROUND).map((text, index) => ({
    number: start + index + 1,
    text: text.length > MAX_LINE_LENGTH ? `${text.slice(0, MAX_LINE_LENGTH)}…` : text,
  }));
}
