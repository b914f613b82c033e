import type { ManagingObject } from './inventory';
import { CLUSTER_API } from './managed-by';
import type { ManagedBy, ManagingTool } from './resource';
import { valuesAt } from './util/field-path';
import { asObject, type JsonObject } from './util/json';

/** The field that stops a tool from writing, and the value that does. */
export interface Switch {
  path: string[];
  value: string | boolean;
}

const SWITCHES: Partial<Record<ManagingTool, Switch>> = {
  flux: { path: ['spec', 'suspend'], value: true },
  'argo-cd': { path: ['metadata', 'annotations', 'argocd.argoproj.io/skip-reconcile'], value: 'true' },
  capz: { path: ['spec', 'paused'], value: true },
};

export function canBeSuspended({ tool }: ManagedBy): boolean {
  return tool in SWITCHES;
}

/** Undefined for a CAPZ object, which is paused through its Cluster. */
export function switchOf({ tool, group, kind }: ManagedBy): Switch | undefined {
  const isCluster = group === CLUSTER_API.group && kind === CLUSTER_API.kind;
  return tool === 'capz' && !isCluster ? undefined : SWITCHES[tool];
}

function switchStateOf(manager: ManagedBy, object: JsonObject): ManagingObject['switchState'] {
  const toggle = switchOf(manager);
  const [value] = toggle ? valuesAt(object, toggle.path) : [];
  if (value === undefined) return 'unset';
  return value === toggle?.value ? 'suspended' : 'running';
}

/** Whether the object of a manager applies what it finds in Git. */
export function syncStateOf(
  manager: ManagedBy,
  object: JsonObject,
): Pick<ManagingObject, 'switchState' | 'isManual'> {
  const [automated] = valuesAt(object, ['spec', 'syncPolicy', 'automated']);
  const isApplication = manager.tool === 'argo-cd' && manager.kind === 'Application';
  const isManual = isApplication && (automated === undefined || asObject(automated).enabled === false);
  return { switchState: switchStateOf(manager, object), ...(isManual && { isManual }) };
}
