import type { ReportGap, ReportSource } from './report';

/** The columns of the inventory, for the command and the pages alike. The keys are those of its CSV and JSON. */
export const COLUMNS = {
  environment: { title: 'Environment', description: "the cluster, or a repository's environment" },
  namespace: { title: 'Namespace', description: 'its namespace' },
  team: { title: 'Team', description: 'its namespace, or the value of --team-label' },
  service: { title: 'Service', description: 'its API group' },
  kind: { title: 'Kind', description: 'its kind' },
  name: { title: 'Name', description: 'its name in Kubernetes' },
  apiVersion: { title: 'API version', description: 'the one that its author wrote' },
  newestApiVersion: {
    title: 'Newest API version',
    description: 'that the installed release serves, or else the target; a preview only for one on a preview',
  },
  stability: { title: 'Stability', description: 'stable or preview' },
  removedIn: { title: 'Removed in', description: 'the release that removes its API version' },
  region: { title: 'Region', description: 'spec.location, or that of the resource that it is part of' },
  subscription: { title: 'Subscription', description: 'from its ARM ID' },
  resourceGroup: { title: 'Resource group', description: 'from its ARM ID or its owners' },
  armId: { title: 'ARM ID', description: 'its ID in Azure' },
  credential: { title: 'Credential', description: 'the Secret that it names, or else global' },
  reconcilePolicy: { title: 'Reconcile policy', description: 'the one in effect, and where that is set' },
  onNamespaceDelete: {
    title: 'On namespace delete',
    description: 'deleted or kept: what happens in Azure if its namespace is deleted',
  },
  alsoDeletedWith: {
    title: 'Also deleted with',
    description: 'other namespaces whose deletion would or may delete it in Azure',
  },
  managedBy: { title: 'Managed by', description: 'the chart, Kustomization, Application or controller' },
  health: { title: 'Health', description: 'healthy, progressing, warning or error' },
  age: { title: 'Age', description: 'when it was read' },
  created: { title: 'Created', description: 'metadata.creationTimestamp' },
  file: { title: 'File', description: "a manifest's file and line" },
} as const satisfies Record<string, { title: string; description: string }>;

export type Column = keyof typeof COLUMNS;

export const COLUMN_KEYS = Object.keys(COLUMNS) as Column[];

export const UNKNOWN = 'unknown';

export interface Cell {
  /** What filters, groups and counts go by. Null where the column does not apply, and `unknown` where it cannot be told. */
  value: string | null;
  /** A few words beside the value. */
  detail?: string;
  /** Why it is unknown or uncertain, and what to check. Many cells share one. */
  note?: string;
}

export interface InventoryRow {
  /** The resource's, as in the report. */
  id: string;
  cells: Record<Column, Cell>;
}

export interface InventoryTable {
  sources: Pick<ReportSource, 'name' | 'type' | 'readAt' | 'namespaces' | 'notices'>[];
  /** What could not be read, and so may hold more resources. */
  gaps: ReportGap[];
  rows: InventoryRow[];
}

/** `deleted (with its parent)`. Empty where the column does not apply. */
export function describeCell({ value, detail }: Cell): string {
  return detail ? `${value} (${detail})` : (value ?? '');
}
