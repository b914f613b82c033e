import type { Catalogue } from '../../catalogue/catalogue';
import { valueAtRelease, type Kind } from '../../catalogue/kind';
import { armPathUnder } from '../../engine/ownership/arm-path';
import { stableId } from '../../model/stable-id';
import { asObject, asText, type JsonObject } from '../../model/util/json';
import { ANNOTATIONS, FINALIZER } from '../aso/keys';
import { DEMO_RELEASE, SUBSCRIPTION, type Blueprint } from './blueprint';
import { PLATFORM } from './platform';
import { TEAMS } from './teams';
import { RENDERED } from './templates';

const CREATED = '2024-03-04T09:00:00Z';

interface DemoObject {
  kind: Kind;
  name: string;
  uid: string;
  armId: string | null;
  /** As a cluster would return it at the storage version. */
  object: JsonObject;
}

function ownerLink({ kind: { group, kind, storage }, name, uid }: DemoObject): JsonObject {
  return { apiVersion: `${group}/${valueAtRelease(storage, DEMO_RELEASE)}`, kind, name, uid };
}

function uuidFor(name: string): string {
  return `${stableId(name)}${stableId(name, 1)}`.replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

function expand(
  blueprint: Blueprint,
  namespace: string,
  catalogue: Catalogue,
  parent?: DemoObject,
): DemoObject[] {
  const { type, name, trouble, chart, children, annotations } = blueprint;
  const [service, originalVersion, kindName = ''] = type.split('/');
  const kind = catalogue.kind({ group: `${service}.azure.com`, kind: kindName });
  if (!kind) throw new Error(`The demo uses ${type}, which the catalogue lacks`);

  const azureName = asText(blueprint.spec.azureName) ?? (kind.owner === 'any' ? uuidFor(name) : name);
  const ownerType = kind.owner === 'any' && { group: parent?.kind.group, kind: parent?.kind.kind };
  const spec = {
    ...(kind.fixedName === null && { azureName }),
    ...(parent && { owner: { ...ownerType, name: parent.name } }),
    ...blueprint.spec,
    originalVersion,
  };
  const scope = asText(asObject(blueprint.spec.owner).armId) ?? parent?.armId ?? null;
  const isInAzure = !trouble && (scope !== null || kind.owner === null);
  const path = isInAzure ? armPathUnder(scope, kind, kind.fixedName ?? azureName) : null;
  const armId = path?.replace('{subscription}', SUBSCRIPTION) ?? null;

  const ready = trouble ? { status: 'False', ...trouble } : { status: 'True', reason: 'Succeeded' };
  const uid = uuidFor(`${namespace}/${type}/${name}`);
  const claimed = {
    annotations: { ...annotations, [ANNOTATIONS.resourceId]: armId },
    finalizers: [FINALIZER],
    ownerReferences: parent ? [ownerLink(parent)] : [],
  };
  const labels = chart ? { 'helm.sh/chart': chart } : blueprint.labels;
  const metadata = { name, namespace, uid, creationTimestamp: CREATED, labels, ...(armId && claimed) };
  const self = {
    kind,
    name,
    uid,
    armId,
    object: { metadata, spec, status: { conditions: [{ type: 'Ready', ...ready }] } },
  };
  return [self, ...children.flatMap((child) => expand({ chart, ...child }, namespace, catalogue, self))];
}

export function demoObjects(catalogue: Catalogue): DemoObject[] {
  return Object.entries({ 'aks-platform': PLATFORM, ...TEAMS, ...RENDERED }).flatMap(
    ([namespace, blueprints]) => blueprints.flatMap((blueprint) => expand(blueprint, namespace, catalogue)),
  );
}
