import type { Catalogue } from '../catalogue/catalogue';
import type { Installation } from '../model/installation';
import type { Access, Inventory, Location, Resource } from '../model/inventory';
import type { Placement } from './ownership/resolve';

export type Severity = 'blocker' | 'warning' | 'info';

/** The operator fails to start, the resource stops reconciling, or only the next apply fails. */
export type Impact = 'operator' | 'reconcile' | 'apply';

export interface Upgrade {
  /** Null for manifests without `--from`, and for a cluster that does not say. */
  installed: string | null;
  target: string;
}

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

export interface Subject extends Upgrade {
  resource: Resource;
  placement: Placement;
  inventory: Inventory;
  catalogue: Catalogue;
}

export interface InstallationSubject extends Upgrade {
  installation: Installation;
  resources: Resource[];
  access: Access | null;
  /** False where the target is the default. */
  isTargetChosen: boolean;
  catalogue: Catalogue;
}

export interface Rule<Input = Subject> {
  id: string;
  description: string;
  /** Whether several releases can each hit one subject at one path, so that the release goes into the id. */
  isPerRelease?: boolean;
  check: (input: Input) => Observation[];
}

export type InstallationRule = Rule<InstallationSubject>;
