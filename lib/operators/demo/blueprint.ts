import type { JsonObject } from '../../model/util/json';

export const SUBSCRIPTION = '11111111-2222-3333-4444-555555555555';
export const DEMO_RELEASE = 'v2.7.0';
export const REGION = 'westeurope';

/** A resource of the demo cluster, with what it owns. */
export interface Blueprint {
  /** `storage/v1api20230101/StorageAccount`. */
  type: string;
  name: string;
  spec: JsonObject;
  children: Blueprint[];
  /** The Helm chart that writes it and all that it owns. */
  chart?: string;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  /** The Ready condition, where it is not True. */
  trouble?: { severity: 'Info' | 'Warning' | 'Error'; reason: string; message: string };
}

export function resource(
  type: string,
  name: string,
  spec: JsonObject = {},
  children: Blueprint[] = [],
): Blueprint {
  return { type, name, spec, children };
}

/** For the kinds that need a region. */
export const regional: typeof resource = (type, name, spec, children) =>
  resource(type, name, { location: REGION, ...spec }, children);

export function resourceGroup(name: string, children: Blueprint[]): Blueprint {
  return regional(
    'resources/v1api20200601/ResourceGroup',
    name,
    { tags: { 'cost-centre': name.split('-')[1] } },
    children,
  );
}

export function armIdIn(group: string, path = ''): string {
  return `/subscriptions/${SUBSCRIPTION}/resourceGroups/${group}${path && `/providers/${path}`}`;
}

export function roleAssignment(name: string, identity: string, spec: JsonObject = {}): Blueprint {
  const role = `/subscriptions/${SUBSCRIPTION}/providers/Microsoft.Authorization/roleDefinitions/acdd72a7-3385-48ef-bd42-f606fba81ae7`;
  return resource('authorization/v1api20220401/RoleAssignment', name, {
    principalIdFromConfig: { name: identity, key: 'principalId' },
    roleDefinitionReference: { armId: role },
    ...spec,
  });
}

export function waitingForOwner(blueprint: Blueprint): Blueprint {
  const message = 'Progress is blocked until the owner is created.';
  return { ...blueprint, trouble: { severity: 'Warning', reason: 'WaitingForOwner', message } };
}
