import type { VersionChange } from './finding';
import type { ReportCascade, ReportGap, ReportSource, Verdict } from './report';
import type { ManagedBy, Resource } from './resource';
import type { ReportWaiver } from './waiver';
import type { ChangeWindow } from './window';

export const PLAN_SCHEMA_VERSION = 1;

export type Action =
  | 'fix'
  | 'move-version'
  | 'clean-crds'
  | 'hold'
  | 'suspend'
  | 'save'
  | 'create-secret'
  | 'annotate'
  | 'delete'
  | 'backup'
  | 'snapshot'
  | 'apply-crds'
  | 'upgrade'
  | 'wait'
  | 'reapply'
  | 'restore'
  | 'resume'
  | 'verify'
  | 'reset'
  | 'reinstall';

export type StepResource = Pick<Resource, 'id' | 'group' | 'kind' | 'namespace' | 'name' | 'location'>;

export interface Step {
  action: Action;
  title: string;
  /** What must be read before it is taken. */
  details: string[];
  /** Why it is so, for whoever asks. */
  background?: string[];
  /** Stands for the title and the details, unless all is asked for. */
  sentence?: string;
  /** A few words for the overview. */
  task?: string;
  /** The mistakes near it that would destroy data, a sentence each. */
  dangers?: string[];
  /** The fields that change, as lines of YAML, for the first resource. */
  newForm?: string[];
  /** Set where it concerns the releases of another operator than ASO. */
  operator?: string;
  /** The first release on which it can be done. Null where it is tied to its place in the plan. */
  earliest: string | null;
  resources: StepResource[];
  /** Where the fix belongs. One step holds all the resources that are managed by the same thing. */
  producer: ManagedBy | null;
  /** For a POSIX shell. Each entry is pasted whole. */
  commands: string[];
  /** When it can be done, wherever the plan has it. */
  window?: ChangeWindow;
  replacement?: VersionChange;
  /** The cascading delete, with the policies as they are today. */
  reach?: ReportCascade;
}

export interface UpgradeStep {
  /** Null where the installed release is not known. */
  from: string | null;
  to: string;
}

export interface PlannedUpgrade extends UpgradeStep {
  /** Why `to` cannot be skipped. Empty where it can. */
  forcedBy: string[];
  /** With `forcedBy`: the releases of which any one would do, `to` among them. */
  anyOf?: string[];
  /** `check` is what one asks of the reader, where no step covers it. */
  notes: { summary: string; link: string; check?: string }[];
  /** In order, with the upgrade itself among them. */
  steps: Step[];
  /** `possible` is null where the schemas to tell are missing. `backup` is the folder that a step saves. */
  wayBack: { possible: boolean | null; kinds: string[]; backup?: string };
}

/** An object that was re-created in its new form cannot be read by the earlier release either. */
export function canRollBack({ wayBack, steps }: PlannedUpgrade): boolean {
  return wayBack.possible === true && !steps.some(({ action }) => action === 'reapply');
}

export interface OtherUpgrade {
  operator: string;
  title: string;
  installed: string | null;
  target: string;
  /** Its upgrade, which comes after ASO's. Its fixes are in `first`. */
  steps: Step[];
}

export interface SourcePlan {
  name: string;
  readAt: string;
  verdict: Verdict;
  read: ReportSource['read'];
  /** What the verdict does not speak of. */
  notices: string[];
  installed: string | null;
  target: string;
  /** The newest release that nothing blocks today; null if something blocks every one. */
  reachable: string | null;
  /** What is due whatever the target. */
  first: Step[];
  hops: PlannedUpgrade[];
  /** The way back from any of the backups. It is no part of the upgrade. */
  recovery: Step[];
  /** The ways back that need no backup. They are no part of the upgrade either. */
  rollbacks: Step[];
  /** What holds for the installing of every release. */
  routine: string[];
  others: OtherUpgrade[];
}

export interface Plan {
  schemaVersion: typeof PLAN_SCHEMA_VERSION;
  verdict: Verdict;
  sources: SourcePlan[];
  gaps: ReportGap[];
  /** Changes that upstream has announced without a date. */
  announcements: { summary: string; link: string }[];
  /** They decide the verdict alone: a waived finding keeps its steps. */
  waivers: ReportWaiver[];
}
