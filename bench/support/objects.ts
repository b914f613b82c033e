import { randomUUID } from 'node:crypto';
import { valueAtRelease, type Kind } from '../../lib/catalogue/kind';
import { comparePreference, versionsServedBy } from '../../lib/catalogue/versions';
import { armPathUnder } from '../../lib/engine/ownership/arm-path';
import { LAST_APPLIED } from '../../lib/model/keys';
import { isObject } from '../../lib/model/util/json';
import { ANNOTATIONS, FIELD_MANAGER, FINALIZER, LABELS } from '../../lib/operators/aso/keys';
import { SUBSCRIPTION, type Blueprint } from '../../lib/operators/demo/blueprint';
import { catalogue, type Manifest } from '../../test/support/fixtures';
import { TEAM_SIZE, teamBlueprint } from './team';

export const OLD_RELEASE = 'v2.7.0';

const WRITTEN_AT = '2025-03-04T05:06:07Z';

export interface ClusterObject {
  kind: Kind;
  /** As its author wrote it. */
  manifest: Manifest;
  /** As etcd holds it, once ASO has reconciled it. */
  stored: Manifest;
}

interface Team {
  namespace: string;
  release: string;
  tool: (typeof TOOLS)[number];
}

const TOOLS = [
  { manager: 'kubectl-client-side-apply', labels: {} },
  { manager: 'helm', labels: { 'helm.sh/chart': 'team-1.4.2', 'app.kubernetes.io/managed-by': 'Helm' } },
  {
    manager: 'kustomize-controller',
    labels: {
      'kustomize.toolkit.fluxcd.io/name': 'teams',
      'kustomize.toolkit.fluxcd.io/namespace': 'flux-system',
    },
  },
];

function fieldsOf(value: unknown): object {
  if (!isObject(value)) return {};
  return Object.fromEntries(Object.entries(value).map(([key, child]) => [`f:${key}`, fieldsOf(child)]));
}

function writtenBy(manager: string, apiVersion: string, fields: object) {
  return {
    manager,
    operation: 'Update',
    apiVersion,
    time: WRITTEN_AT,
    fieldsType: 'FieldsV1',
    fieldsV1: fieldsOf(fields),
  };
}

function manifestOf(blueprint: Blueprint, kind: Kind, team: Team, owner?: ClusterObject): Manifest {
  const [, wanted] = blueprint.type.split('/');
  const served = versionsServedBy(kind, team.release).map(({ name }) => name);
  const version = served.includes(wanted) ? wanted : served.sort(comparePreference)[0];
  const ownerKind = kind.owner === 'any' && { group: owner?.kind.group, kind: owner?.kind.kind };
  return {
    apiVersion: `${kind.group}/${version}`,
    kind: kind.kind,
    metadata: {
      name: blueprint.name,
      namespace: team.namespace,
      labels: { 'app.kubernetes.io/part-of': team.namespace, ...team.tool.labels },
    },
    spec: {
      ...(owner && { owner: { ...ownerKind, name: owner.manifest.metadata.name } }),
      ...blueprint.spec,
    },
  };
}

function reconciled(manifest: Manifest, kind: Kind, { release, tool }: Team, owner?: Manifest): Manifest {
  const { metadata, spec } = manifest;
  const apiVersion = `${kind.group}/${valueAtRelease(kind.storage, release)}`;
  const azureName = kind.fixedName ?? (kind.owner === 'any' ? randomUUID() : metadata.name);
  const scope = (owner?.status as { id: string } | undefined)?.id ?? null;
  const id = armPathUnder(scope, kind, azureName)!.replace('{subscription}', SUBSCRIPTION);
  const ready = { type: 'Ready', status: 'True', reason: 'Succeeded', observedGeneration: 1 };
  const status = {
    id,
    name: azureName,
    type: kind.armType,
    etag: `W/"${randomUUID()}"`,
    provisioningState: 'Succeeded',
    conditions: [{ ...ready, lastTransitionTime: WRITTEN_AT }],
    // Azure answers with what it was sent.
    ...spec,
    owner: undefined,
    operatorSpec: undefined,
  };
  const claim = {
    annotations: {
      [ANNOTATIONS.resourceId]: id,
      [ANNOTATIONS.operatorNamespace]: 'azureserviceoperator-system',
      'serviceoperator.azure.com/latest-reconciled-generation': '1',
    },
    labels: { [LABELS.lastReconciled]: release },
    finalizers: [FINALIZER],
    ownerReferences: owner && [
      { apiVersion: owner.apiVersion, kind: owner.kind, name: owner.metadata.name, uid: owner.metadata.uid },
    ],
  };
  const applied = tool.manager.startsWith('kubectl') && {
    [LAST_APPLIED]: JSON.stringify(manifest),
  };
  return {
    apiVersion,
    kind: kind.kind,
    metadata: {
      ...metadata,
      ...claim,
      uid: randomUUID(),
      generation: 1,
      creationTimestamp: WRITTEN_AT,
      labels: { ...(metadata.labels as object), ...claim.labels },
      annotations: { ...applied, ...claim.annotations },
      managedFields: [
        writtenBy(tool.manager, manifest.apiVersion, { metadata: { labels: metadata.labels }, spec }),
        writtenBy(FIELD_MANAGER, apiVersion, { metadata: claim }),
        { ...writtenBy(FIELD_MANAGER, apiVersion, { status }), subresource: 'status' },
      ],
    },
    spec: {
      ...(kind.fixedName === null && { azureName }),
      ...spec,
      originalVersion: manifest.apiVersion.split('/')[1],
    },
    status,
  };
}

function expand(blueprint: Blueprint, team: Team, owner?: ClusterObject): ClusterObject[] {
  const [service, , name] = blueprint.type.split('/');
  const kind = catalogue.kind({ group: `${service}.azure.com`, kind: name })!;
  const manifest = manifestOf(blueprint, kind, team, owner);
  const self = { kind, manifest, stored: reconciled(manifest, kind, team, owner?.stored) };
  return [self, ...blueprint.children.flatMap((child) => expand(child, team, self))];
}

/** A namespace for each team. The teams deploy with kubectl, Helm and Flux in turn. */
export function buildObjects(size: number, release: string) {
  return Array.from({ length: size / TEAM_SIZE }, (_, number) => {
    const namespace = `team${String(number).padStart(4, '0')}`;
    const tool = TOOLS[number % TOOLS.length];
    return expand(teamBlueprint(namespace, number, release === OLD_RELEASE), { namespace, release, tool });
  }).flat();
}
