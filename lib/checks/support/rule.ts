import type { Catalogue } from '../../catalogue/catalogue';
import type { Installation, Resource } from '../../inventory/types';
import type { Placement } from '../../ownership/resolve';

export type Severity = 'blocker' | 'warning' | 'info';

/** The operator fails to start, the resource stops reconciling, or only the next apply fails. */
export type Impact = 'operator' | 'reconcile' | 'apply';

export interface Upgrade {
  /** Null for manifests without `--from`, and for a cluster that does not say. */
  installed: string | null;
  target: string;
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
}

/** For an observation that no release causes. */
export const UNTIED_TO_A_RELEASE = { release: null, until: null, impact: null } as const;

export interface Subject extends Upgrade {
  resource: Resource;
  placement: Placement;
  catalogue: Catalogue;
}

export interface Rule<Input = Subject> {
  id: string;
  description: string;
  check: (input: Input) => Observation[];
}

export type InstallationRule = Rule<Installation>;
