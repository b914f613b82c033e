import { compareReleases } from './release';
import type { Location } from './resource';
import type { ChangeWindow } from './window';

export type Severity = 'blocker' | 'warning' | 'info';

/** The operator fails to start, the resource stops reconciling, or only the next apply fails. */
export type Impact = 'operator' | 'reconcile' | 'apply';

/** What the catalogue's notes add to a finding. */
export interface FindingNote {
  /** Whether one of upstream's breaking-changes pages mentions the change. */
  documented: boolean;
  summary: string | null;
  link: string | null;
  category?: string;
  renamedTo?: string;
}

/** A move from one API version to another. */
export interface VersionChange {
  from: string;
  version: string;
  lostFields: string[];
  neededChanges: string[];
}

export interface Finding {
  id: string;
  /** For manifests: the ids that it has in the files as they are written, where those differ. */
  formerIds?: string[];
  rule: string;
  /** Which of the rule's messages it is. */
  messageId: string;
  severity: Severity;
  release: string | null;
  /** The release that lifts it again. */
  until: string | null;
  impact: Impact | null;
  path: string | null;
  message: string;
  evidence: string;
  remedy: string;
  /** The message and the fix in a few words, where the rule has those. Like findings share them. */
  title?: string;
  shortFix?: string;
  /** What could delete something. It stays where the rest of the fix is shortened or left out. */
  caution?: string;
  /** Whether `aso-ready fix` has an edit for it. */
  isFixable?: true;
  /** Where the fix warns of a deletion: how many resources are under this one, if any. */
  values?: { descendants: number };
  /** The part of the installation that it is about, such as a CRD. It goes into the id. */
  subject: string | null;
  commands: string[];
  note: FindingNote | null;
  /** The operator whose releases it speaks of, where that is not the main one. */
  operator?: string;
  /** The first release on which the fix can be applied, where the rule knows better than the plan. */
  earliest?: string;
  /** When the fix can and must be made. */
  window?: ChangeWindow;
  replacement?: VersionChange;
  waiver: { reason: string; expires: string } | null;
  source: string;
  resource: string | null;
  /** For a manifest: the line of the field, or else of the resource. */
  location?: Location;
  /** The id of another resource in which the change belongs, such as the template that renders this one. */
  fixIn?: string;
  /** Only with a baseline. */
  isNew?: boolean;
}

export const SEVERITIES = ['blocker', 'warning', 'info'] as const satisfies Severity[];

/** The worst first, then the one that bites soonest. */
export function compareFindings(left: Finding, right: Finding): number {
  return (
    SEVERITIES.indexOf(left.severity) - SEVERITIES.indexOf(right.severity) ||
    compareReleases(left.release ?? 'v0.0.0', right.release ?? 'v0.0.0')
  );
}
