import { valueAtRelease, type Kind } from '../../lib/catalogue/kind';
import { covers } from '../../lib/model/release';
import type { Schema } from '../../lib/model/schema';
import { catalogue } from './fixtures';

export interface OpenApi {
  type?: string;
  properties?: Record<string, OpenApi>;
  items?: OpenApi;
  additionalProperties?: OpenApi;
  [keyword: string]: unknown;
}

export interface Crd {
  metadata: { name: string; labels?: Record<string, string> };
  spec: {
    group: string;
    names: { kind: string; plural: string };
    versions: { name: string; storage: boolean; schema: { openAPIV3Schema: OpenApi } }[];
    conversion?: object;
  };
}

const ANYTHING = { 'x-kubernetes-preserve-unknown-fields': true };

function toOpenApi({ fields, items, values, ...own }: Schema): OpenApi {
  if (!own.type) return ANYTHING;
  return {
    ...own,
    ...(fields && {
      properties: Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, toOpenApi(field)])),
    }),
    ...(items && { items: toOpenApi(items) }),
    ...(values && { additionalProperties: toOpenApi(values) }),
  };
}

export function crdOf(group: string, kind: string, specs: [string, Schema][], storage: string, labels = {}) {
  const plural = catalogue.kind({ group, kind })?.plural ?? `${kind.toLowerCase()}s`;
  const versions = specs.map(([name, spec]) => ({
    name,
    served: true,
    storage: name === storage,
    subresources: { status: {} },
    schema: {
      openAPIV3Schema: {
        type: 'object',
        properties: { spec: toOpenApi(spec), status: { type: 'object', ...ANYTHING } },
      },
    },
  }));
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}`, labels },
    spec: { group, names: { kind, plural }, scope: 'Namespaced', versions },
  } as Crd;
}

export function asoLabels(release: string) {
  return { 'app.kubernetes.io/name': 'azure-service-operator', 'app.kubernetes.io/version': release };
}

/** `type` reads `containerservice/Fleet`. */
export function kindOf(type: string) {
  const [service, kind] = type.split('/');
  return catalogue.kind({ group: `${service}.azure.com`, kind })!;
}

/** The versions in a release's CRD, storage versions too. */
export function versionsIn({ versions }: Kind, release: string) {
  return [...versions.values()].filter(({ served }) => covers(served, release));
}

/** A release's CRD, rebuilt from the catalogue so that a test needs none of upstream's files. */
export function rebuiltCrd(type: string, release: string) {
  const kind = kindOf(type);
  const specs = versionsIn(kind, release).map((version): [string, Schema] => [
    version.name,
    valueAtRelease(version.specHistory(), release)!,
  ]);
  return crdOf(kind.group, kind.kind, specs, valueAtRelease(kind.storage, release)!, asoLabels(release));
}
