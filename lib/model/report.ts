import type { CascadeMember, Unseen } from './cascade';
import type { Finding, Severity } from './finding';
import type { Gap, Inventory } from './inventory';
import type { Owner } from './ownership';
import type { Release } from './release';
import type { Evidence, Export, Location, ManagedBy, Resource } from './resource';
import type { Membership } from './team';
import type { ReportWaiver } from './waiver';

export const REPORT_SCHEMA_VERSION = 1;

export type Verdict = 'ready' | 'incomplete' | 'blocked';

interface ReportOperator {
  name: string;
  /** For people. ASO goes without. */
  title?: string;
  installed: string | null;
  target: string;
  /** How the installed release is known. */
  evidence: string | null;
  /** Where a repository pins it. */
  pin?: Location;
}

export interface ReportSource extends Pick<Inventory, 'name' | 'type' | 'readAt' | 'namespaces' | 'reader'> {
  verdict: Verdict;
  /** Files and documents are null but for manifests. */
  read: {
    files: number | null;
    documents: number | null;
    resources: number;
    /** Only for manifests: the objects of other projects, and the files and folders that were ignored or excluded. */
    otherObjects?: number;
    skippedPaths?: number;
    /** The addresses of the unread sources that were accepted, if any. They are not among the gaps. */
    accepted?: string[];
  };
  operators: ReportOperator[];
  /** The newest release that nothing blocks today, if any is known. Absent where `-n` narrows the report. */
  reachable?: string | null;
  /** What the verdict does not speak of. It is out of scope, unlike what was not checked. */
  notices: string[];
}

export interface ReportGap extends Gap {
  source: string;
  /** Only with `--base`. One that the base had too does not withhold the pass. */
  isNew?: boolean;
}

type AsRead =
  'id' | 'group' | 'kind' | 'namespace' | 'name' | 'armId' | 'health' | 'location' | 'host' | 'writtenAs';

export interface ReportResource extends Pick<Resource, AsRead>, Membership {
  source: string;
  version: string | null;
  versionEvidence: Evidence | null;
  /** What it stands under in the tree: its owner, or what rendered it. */
  parent: string | null;
  /** Only where `parent` is not the owner in Azure, and that was found: its id. */
  ownedBy?: string;
  owner: Owner;
  producer: ManagedBy | null;
  /** Where `armId` is null: the path that the owners imply, with `{…}` for what is unknown. */
  impliedArmId: string | null;
  /** For a Kustomize patch. */
  isPatch?: true;
}

export interface ReportTeam {
  name: string;
  /** Of its own resources alone. What blocks the operator itself is no team's. */
  teamVerdict: Verdict;
  namespaces: string[];
  resources: number;
  blockers: number;
  warnings: number;
  /** The subjects of what was not checked and may concern it. */
  notChecked: string[];
}

/** What decides the exit code of `check`. */
export interface Gate {
  failOn: Exclude<Severity, 'info'>;
  hasBaseline: boolean;
  /** With `--base`: the revision as it was named, and the merge base. */
  base?: { ref: string; commit: string };
}

export interface Report {
  schemaVersion: typeof REPORT_SCHEMA_VERSION;
  verdict: Verdict;
  sources: ReportSource[];
  gaps: ReportGap[];
  resources: ReportResource[];
  findings: Finding[];
  /** What may be chosen as a target, oldest first. */
  releases: Release[];
  waivers: ReportWaiver[];
  /** The catalogue ships with the tool, so its version names the catalogue too. */
  tool: { name: string; version: string };
  /** Only with `--base`, `--baseline` or `--fail-on warning`. */
  gate?: Gate;
  /** Only where it is filtered: what was left out, in words, and how many of the hidden findings fail the gate. */
  filter?: { summary: string; hiddenFailures: number };
  teams?: ReportTeam[];
  /** Only where teams go by a label, and not by namespace. */
  teamLabel?: string;
  /** Only with `--team`. The verdict and all that is listed are then that team's. */
  team?: { name: string; installationVerdict: Verdict; summary: string };
}

export interface CascadeResource
  extends
    Pick<ReportResource, 'id' | 'kind' | 'namespace' | 'name'>,
    Pick<CascadeMember, 'policy' | 'azure'> {
  collected: boolean;
  exports: Export[];
}

/** A cascading delete, with the deleted resource first. */
export interface ReportCascade {
  resources: CascadeResource[];
  /** Kinds that could not be listed, and that could hold more. */
  unread: string[];
  /** The other places that could hold more. */
  unseen: Unseen[];
}

export const EXIT_CODES: Record<Verdict, number> = { ready: 0, incomplete: 2, blocked: 3 };
