import type { Finding } from './finding';
import type { Gap, GapReason, Inventory } from './inventory';
import type { Resource } from './resource';
import type { ReportWaiver } from './waiver';

export const DIFF_SCHEMA_VERSION = 1;

export type DiffVerdict = 'passed' | 'incomplete' | 'regressed';

export const DIFF_EXIT_CODES: Record<DiffVerdict, number> = { passed: 0, incomplete: 2, regressed: 3 };

export type DiffResource = Pick<Resource, 'group' | 'kind' | 'namespace' | 'name' | 'location'>;

/** The worst first. */
export const CHANGES = [
  'missing',
  'terminating',
  'recreated',
  'arm-id-changed',
  'arm-id-lost',
  'unready',
  'not-reconciled',
  'added',
] as const;

export interface Change {
  change: (typeof CHANGES)[number];
  isRegression: boolean;
  resource: DiffResource;
  /** The uid, the ARM ID, the state of health or the reconciling release; null where there is none. */
  old: string | null;
  new: string | null;
}

export interface DiffFinding extends Pick<
  Finding,
  'id' | 'rule' | 'severity' | 'release' | 'subject' | 'path' | 'message' | 'waiver'
> {
  isRegression: boolean;
  resource: DiffResource | null;
}

export interface DiffGap extends Omit<Gap, 'reason'> {
  /** The snapshot that lacks something. */
  side: 'old' | 'new';
  reason: GapReason | 'unpaired-source' | 'namespace-unread' | 'reconciled-unknown' | 'still-reconciling';
}

export interface DiffSide extends Pick<Inventory, 'name' | 'type' | 'readAt' | 'namespaces' | 'reader'> {
  installed: string | null;
  resources: number;
}

export interface SourceDiff {
  verdict: DiffVerdict;
  /** Null for a source that only the other snapshot holds. */
  old: DiffSide | null;
  new: DiffSide | null;
  /** The release that the findings of both sides are about. */
  target: string | null;
  /** How many objects both sides hold. */
  compared: number;
  /** Null where that cannot be told. */
  reconciled: { release: string; count: number; total: number } | null;
  changes: Change[];
  findings: { gone: DiffFinding[]; new: DiffFinding[] };
  gaps: DiffGap[];
  notices: string[];
}

export interface Diff {
  schemaVersion: typeof DIFF_SCHEMA_VERSION;
  verdict: DiffVerdict;
  sources: SourceDiff[];
  /** As they bear on NEW. */
  waivers: ReportWaiver[];
}

/** At least one side is there. A side that is null was looked for, and does not exist. */
export interface ResourcePair {
  old: Resource | null;
  current: Resource | null;
  /** The newer of the two. */
  latest: Resource;
}

export type Reconciliation = Pick<SourceDiff, 'reconciled' | 'changes' | 'gaps' | 'notices'>;

export const NOT_RECONCILED: Reconciliation = { reconciled: null, changes: [], gaps: [], notices: [] };
