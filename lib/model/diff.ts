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
  'protection-lost',
  'credential-changed',
  'owner-changed',
  'export-lost',
  'field-lost',
  'unready',
  'not-reconciled',
  'policy-changed',
  'version-changed',
  'field-changed',
  'field-added',
  'added',
] as const;

export interface Change {
  change: (typeof CHANGES)[number];
  isRegression: boolean;
  resource: DiffResource;
  /** The field or annotation, where it is one. */
  path?: string;
  /** The value on each side, masked; null where there is none. */
  old: string | null;
  new: string | null;
}

export type ResourceChange = Omit<Change, 'resource'>;

/** What is not known of an object on one side or both. Unlike a gap, no other snapshot would show it. */
export interface Uncompared {
  reason: 'masked' | 'policy-unknown' | 'protection-unread' | 'not-stored' | 'patch';
  resource: DiffResource;
  path: string;
}

export interface ResourceIn {
  resource: Resource;
  inventory: Inventory;
}

export interface ResourceChanges {
  changes: ResourceChange[];
  uncompared: Omit<Uncompared, 'resource'>[];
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
  reason:
    | GapReason
    | 'unpaired-source'
    | 'namespace-unread'
    | 'reconciled-unknown'
    | 'still-reconciling'
    | 'protection-unread'
    | 'target-not-running'
    | 'not-built';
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
  uncompared: Uncompared[];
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

/** An annotation goes by its key. */
export function shortPath(path: string): string {
  return /^metadata\.annotations\["(?:serviceoperator\.azure\.com\/)?(.+)"\]$/.exec(path)?.[1] ?? path;
}
