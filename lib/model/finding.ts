import { compareReleases } from './release';
import type { Location } from './resource';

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

/** What a rule has to say; the report adds who said it, and of what. */
export interface Observation {
  severity: Severity;
  release: string | null;
  /** The release that lifts it again. */
  until: string | null;
  impact: Impact | null;
  path: string | null;
  message: string;
  evidence: string;
  remedy: string;
  /** The part of the installation that it is about, such as a CRD. It goes into the finding's id. */
  subject?: string;
  /** Where in a file, for one that is about no resource. */
  location?: Location;
  commands?: string[];
  /** The operator whose releases it speaks of, where that is not ASO. */
  operator?: string;
  /** The first release on which the remedy can be applied, where the rule knows better than the plan. */
  earliest?: string;
  note?: FindingNote | null;
}

/** For an observation that no release causes. */
export const UNTIED_TO_A_RELEASE = { release: null, until: null, impact: null } as const;

type Occasional = 'operator' | 'earliest' | 'location';

export interface Finding
  extends Required<Omit<Observation, 'subject' | Occasional>>, Pick<Observation, Occasional> {
  id: string;
  rule: string;
  subject: string | null;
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
