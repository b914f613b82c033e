import type { Report } from '../../lib/model/report';

export interface Annotation {
  level: 'error' | 'warning';
  title: string;
  message: string;
  /** From the top of the repository. */
  file?: string;
  line?: number;
}

export interface PullRequest {
  /** Its target. */
  branch: string;
  /** The commit that the service has made of the two sides, if this run is on one. */
  mergeCommit?: string;
}

export interface Outcome {
  verdict: Report['verdict'];
  code: number;
  summary: string;
  sarif: string;
}

/** What differs between CI services. */
export interface Service {
  /** Goes to the checkout. Null where the run is for no pull request. */
  enter: () => PullRequest | null;
  /** As one line of the log. */
  annotation: (annotation: Annotation) => string;
  publish: (outcome: Outcome) => void;
}

export function input(name: string): string {
  return process.env[`INPUT_${name.toUpperCase()}`]?.trim() ?? '';
}

/** Both services obey `##[…]` or `##vso[…]` anywhere in a line. */
export function withoutMarkers(text: string): string {
  return text.replace(/##(?=(vso)?\[)/gi, '# #');
}

/** For whatever may quote the checked repository. GitHub also obeys a line that begins with `::`. */
export function log(text: string): void {
  const lines = withoutMarkers(text.trimEnd()).split(/\r\n|[\r\n]/);
  console.log(lines.map((line) => `| ${line}`).join('\n'));
}
