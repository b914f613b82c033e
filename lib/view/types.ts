// What the HTTP API sends to the pages. docs/api.md describes it, and it may only grow.
import type { ArmChangelog, ArmEntry, KindComparison } from '../catalogue/changelog/types';
import type { ReleaseChange } from '../engine/release-changes';
import type { EffectivePolicy } from '../model/cascade';
import type { Cell, Column } from '../model/columns';
import type { Finding, Severity } from '../model/finding';
import type { GroupKind } from '../model/group-kind';
import type { Release } from '../model/release';
import type { ReportCascade, ReportGap, ReportResource, ReportSource, Verdict } from '../model/report';
import type { BuildStep, Health, Location } from '../model/resource';
import type { ReportWaiver } from '../model/waiver';
import type { Outline, Section, Task } from '../output/plan/types';
import type { GapGroup } from '../output/gap-groups';
import type { Freshness } from '../sources/watcher';
import type { Filters } from './state';

export type OwnerPlaceholder = 'external' | 'missing' | 'unreadable';

export interface NodeName {
  id: string;
  kind: string;
  name: string;
  namespace: string | null;
}

/** A finding without its words. */
export interface FindingSummary extends Pick<Finding, 'rule' | 'severity' | 'release' | 'path' | 'operator'> {
  isWaived: boolean;
}

/** Waived findings are counted apart. */
export type Tally = Record<Severity | 'waived', number>;

/** The first of a list that may be long. */
export interface Some<Item> {
  items: Item[];
  total: number;
}

export interface Page<Item> extends Some<Item> {
  offset: number;
}

/** A remote source of a repository. */
export interface UnreadSource {
  address: string;
  /** The environments that use it, in words. Empty where there is only one. */
  sources: string;
  /** What it is needed for, and how to have it read. Neither once it is accepted. */
  uses: string;
  advice: string | null;
  waiver: Finding['waiver'];
}

/** How much of what the server read the viewer may see. */
export type Visibility = 'all' | 'some' | 'none';

export interface Summary {
  verdict: Verdict;
  meaning: string;
  visibility: Visibility;
  /** Null where a team is a namespace. */
  teamLabel: string | null;
  counts: Tally & { gaps: number; resources: number };
  sources: (ReportSource & { freshness: Freshness })[];
  gaps: Some<Omit<GapGroup, 'subjects'> & { subjects: Some<string> }>;
  unread: Some<UnreadSource> & { accepted: number; linesToAccept: string[] };
  /** Those of all the sources, each once. */
  notices: Some<string>;
  /** Expired or unused. */
  staleWaivers: Some<ReportWaiver>;
  installation: { blockers: Some<Finding>; counts: Tally };
  /** `blockers` begin with that release. */
  releases: (Release & { blockers: number })[];
}

export interface RootCause {
  /** If `isWaiting`, the owner that it waits for in the end; else the first failure under it. */
  cause: NodeName | null;
  isWaiting: boolean;
  unreadyBelow: number;
}

export interface Row extends NodeName, RootCause {
  source: string;
  standsFor: OwnerPlaceholder | null;
  /** `unknown` where nothing says; null for a placeholder. */
  version: string | null;
  producer: string | null;
  health: HealthLabel | null;
  isTerminating: boolean;
  location: Location | null;
  worst: FindingSummary | null;
  findings: number;
  below: Record<'blocker' | 'warning', number>;
  depth: number;
  /** The position of its parent's row. */
  parentAt: number | null;
  /** Among the siblings that are shown, from 1. */
  rank: number;
  siblings: number;
  /** Null for a leaf. */
  isOpen: boolean | null;
  /** False for an ancestor that is shown only for what is under it. */
  isMatch: boolean;
}

export interface Rows extends Page<Row> {
  /** How many resources pass the filters, folded away or not. */
  matches: number;
  /** The position of the row asked for with `locate`. */
  located: number | null;
}

export type Facets = Record<
  'namespace' | 'kind' | 'rule' | 'producer' | 'team',
  Some<{ value: string; resources: number }>
>;

export interface Snippet {
  before: string;
  after: string;
}

export interface Reference extends Partial<GroupKind> {
  /** The field that holds it, in the resource that refers. */
  path: string;
  /** A name or an ARM ID. */
  name: string;
  /** The resource at the other end, or the one that exports the Secret or ConfigMap; null if none was read. */
  node: NodeName | null;
}

export type Condition = Record<'type' | 'status' | 'reason' | 'message' | 'since', string | null>;

export interface ResourceDetail extends NodeName, RootCause {
  standsFor: OwnerPlaceholder | null;
  sourceType: ReportSource['type'];
  /** Null for a placeholder, as are `yaml` and `policy`. */
  resource: ReportResource | null;
  isTerminating: boolean;
  /** For each of its files that is in a Git repository, the path from that repository's root. */
  repositoryPaths?: Record<string, string>;
  /** As the `producer` filter names it. */
  producer: string | null;
  /** Once rendered: the charts, overlays and objects that bring it to the cluster, the nearest first. */
  builtThrough: BuildStep[];
  findings: (Finding & { snippet: Snippet | null })[];
  below: Row['below'];
  /** The nearest come first. */
  owners: Some<NodeName>;
  portalUrl: string | null;
  /** Its version beside the one that it would move to; null where the catalogue lacks its version. */
  comparison: Record<'kind' | 'from' | 'to', string> | null;
  conditions: Condition[];
  references: Record<'in' | 'out', Some<Reference>>;
  policy: EffectivePolicy | null;
  /** Masked. */
  yaml: string | null;
  /** Null for what is embedded in another object. */
  reach: (ReportCascade & { total: number; summary: string }) | null;
}

/** Like findings on resources of one kind. `filters` select exactly those resources. */
export interface Cause extends FindingSummary {
  id: string;
  kind: string;
  resources: number;
  /** Of the first of them. */
  message: string;
  filters: Partial<Filters>;
}

export type FindingEntry = { group: { title: string; counts: Tally } } & (
  { finding: Finding } | { cause: Cause }
);

export interface FindingsView extends Page<FindingEntry> {
  /** Of the findings that pass the filters. */
  counts: Tally;
}

export interface TeamRow {
  name: string;
  /** Of its own resources alone. */
  teamVerdict: Verdict;
  resources: number;
  counts: Tally;
  /** What was not checked and may concern it. */
  notChecked: Some<Pick<ReportGap, 'reason' | 'subject'>>;
}

export interface Bar {
  label: string;
  count: number;
  /** Laid over the page's own, they select just what it counts. */
  filters: Partial<Filters>;
}

/** The findings of one rule that begin with one release. */
export interface Priority extends Pick<Bar, 'count' | 'filters'> {
  rule: string;
  severity: Severity;
  release: string | null;
  /** Null where the findings have none in common. */
  title: string | null;
  isOfInstallation: boolean;
  /** Those with the most findings first. */
  teams: Some<string>;
}

export type Breakdown =
  'apiVersion' | 'service' | 'kind' | 'namespace' | 'region' | 'subscription' | 'health';

export interface Overview {
  resources: number;
  counts: Tally;
  /** The blockers; without any, the warnings. */
  priorities: Some<Priority>;
  blockersByRelease: Bar[];
  breakdowns: Record<Breakdown, Some<Bar>>;
}

export interface InventoryLine extends NodeName {
  /** In the order of `columns`. */
  cells: Cell[];
  /** `resources` counts those on other pages too. */
  group: { value: string | null; resources: number } | null;
}

export interface InventoryPage extends Page<InventoryLine> {
  columns: Column[];
  /** How many more would pass, if a value that is unknown were the one asked for. */
  undecided: number;
}

export interface FixEntry {
  /** Its remedy is true of all the resources. */
  finding: Finding;
  resources: (NodeName & { source: string; location?: Location })[];
}

/** `total` and `offset` count resources. */
export type Fixes = Page<FixEntry>;

export interface TimelineStep extends Task {
  /** The titles of its plan and its section. */
  source: string;
  section: string;
}

export interface Timeline extends Page<TimelineStep> {
  /** Names this very plan, so that later pages and the download are of the same. */
  plan: string;
  madeAt: string;
  sources: (Omit<Outline, 'sections'> & { sections: (Omit<Section, 'tasks'> & { tasks: number })[] })[];
  appendix: Section[];
}

export interface ChangeEntry extends Omit<ReleaseChange, 'path'> {
  /** How many resources have a finding for it, and the filters that select them. */
  affects: { resources: number; filters: Partial<Filters> } | null;
  affectsInstallation: boolean;
  /** The id of the finding that says so. */
  installationFinding: string | null;
}

export interface CatalogueView extends Page<ChangeEntry> {
  /** Newest first. `changes` counts what passes the search. */
  releases: (Release & { changes: number; affects: number; isAhead: boolean })[];
  upcoming: { text: string; date: string | null; link: string; affects: ChangeEntry['affects'] }[];
}

export interface KindEntry {
  kind: string;
  armType: string | null;
  versions: number;
  resources: number;
}

export interface ComparisonView extends KindComparison {
  /** The one whose fields are marked. */
  resource: NodeName | null;
}

export type ArmPage = Omit<ArmChangelog, 'entries'> & Page<ArmEntry>;

export interface FleetRow {
  name: string;
  verdict: Verdict;
  installed: string | null;
  target: string;
  reachable: string | null;
  counts: Tally & { resources: number };
  gaps: Some<ReportGap>;
  /** How many unread sources were accepted. */
  accepted: number;
  freshness: Freshness;
}

export interface Session {
  /** Null where none was chosen, as on loopback. */
  auth: 'none' | 'proxy' | 'oidc' | null;
  viewer: { name: string; hasGroupOverage: boolean } | null;
  sources: string[];
  /** Whether they are a repository's environments, which come and go. */
  isRepository: boolean;
}

export type Tone = Health['state'];

export interface HealthLabel {
  tone: Tone;
  text: string;
}
