import type { Step } from './plan';
import type { ReportGap, Verdict } from './report';
import type { JsonObject } from './util/json';

export const TICKET_GROUPINGS = ['team', 'namespace', 'managed-by'] as const;
export type TicketGrouping = (typeof TICKET_GROUPINGS)[number];

/** A masked manifest with a change made, and with every change that is due before it. */
export interface NewManifest {
  manifest: JsonObject;
  /** The paths that differ from today's. */
  changed: string[];
  /** Those of them that hold a placeholder, since only the team knows the value. */
  toFillIn: string[];
}

export interface TicketChange extends Step {
  /** Of the first resource. Null where the change is not one of its manifest. */
  example: NewManifest | null;
}

export interface Ticket {
  /** A team, a namespace, or what manages the resources. */
  team: string;
  sources: {
    name: string;
    readAt: string;
    installed: string | null;
    target: string;
    changes: TicketChange[];
  }[];
}

export interface Tickets {
  verdict: Verdict;
  gaps: ReportGap[];
  tickets: Ticket[];
}
