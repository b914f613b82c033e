import type { ManagingObject } from '../../model/inventory';
import { CLUSTER_API } from '../../model/managed-by';
import type { ManagedBy, ManagingTool } from '../../model/resource';
import { valuesAt } from '../../model/util/field-path';
import type { JsonObject } from '../../model/util/json';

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

export const WHY_NOT_SUSPENDABLE: Partial<Record<ManagingTool, string>> = {
  kro: "kro's switch differs between its releases, and the older ones have none",
  'template-operator':
    'Template Operator has no switch for one instance, and holds a finalizer on what it renders',
};

export function canBeSuspended({ tool }: ManagedBy): boolean {
  return tool in SWITCHES;
}

/** Undefined for a CAPZ object, which is paused through its Cluster. */
export function switchOf({ tool, group, kind }: ManagedBy): Switch | undefined {
  const isCluster = group === CLUSTER_API.group && kind === CLUSTER_API.kind;
  return tool === 'capz' && !isCluster ? undefined : SWITCHES[tool];
}

export function switchStateOf(manager: ManagedBy, object: JsonObject): ManagingObject['switchState'] {
  const toggle = switchOf(manager);
  const [value] = toggle ? valuesAt(object, toggle.path) : [];
  if (value === undefined) return 'unset';
  return value === toggle?.value ? 'suspended' : 'running';
}
