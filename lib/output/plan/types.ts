import type { StepResource } from '../../model/plan';

export type Block =
  | { type: 'text' | 'command' | 'yaml'; text: string }
  /** `more` counts those that are left out. */
  | { type: 'resources'; managedBy: string | null; resources: StepResource[]; more: number };

/** A checkbox. It may stand for several steps of the plan's JSON. */
export interface Task {
  /** Counted through the whole plan. The ways back have letters before theirs. */
  label: string;
  title: string;
  /** Whether it takes objects out of the cluster. */
  deletes: boolean;
  blocks: Block[];
}

export interface Section {
  title: string;
  isRequired: boolean;
  notes: { text: string; link?: string }[];
  tasks: Task[];
}

export interface Overview {
  /** The verdict, what is reachable, the date and what was not checked. */
  summary: string;
  rows: { release: string; work: string; who: string; wayBack: string }[];
  /** On the releases that have no row. Empty where there is none. */
  otherReleases: string;
  dangers: string[];
}

/** A plan as people read it, in Markdown and on the dashboard. Sources with the same plan share one. */
export interface Outline {
  title: string;
  overview: Overview;
  sections: Section[];
}
