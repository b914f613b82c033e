import { buildReport } from '../../lib/engine/report/build';
import { createInventory } from '../../lib/model/create-inventory';
import type { Inventory } from '../../lib/model/inventory';
import type { UpgradeOptions } from '../../lib/model/options';
import type { Report } from '../../lib/model/report';
import { describeInstallation, readDeployment } from '../../lib/operators/template/deployment';
import { readLive } from '../../lib/operators/template/read-resource';
import type { Admin } from './admin';
import { crdOf, rebuiltCrd } from './crds';
import {
  catalogue,
  operatorDeployment,
  operators,
  PASSWORD,
  resourceGroup,
  storageAccount,
  type Manifest,
} from './fixtures';
import { liveResource } from './reports';

export const GROUP = 'templates.v2.stakater.com';
export const ORPHAN = { [`${GROUP}/deletion-policy`]: 'Orphan' };
const ASO_RELEASE = 'v2.14.0';

/** They accept any spec and status: all that matters here is that the kinds are served. */
export const TEMPLATE_CRDS = ['Template', 'TemplateInstance'].map((kind) =>
  crdOf(GROUP, kind, [['v2alpha1', {}]], 'v2alpha1'),
);

function object(kind: string, name: string, spec: object, metadata: object): Manifest {
  return {
    apiVersion: `${GROUP}/v2alpha1`,
    kind,
    metadata: { name, namespace: 'default', ...metadata },
    spec: { ...spec },
  };
}

export function template(gotemplate: string | undefined, spec = {}, metadata = {}) {
  return object('Template', 'bucket', { gotemplate, ...spec }, metadata);
}

/** With a status, if it has rendered anything. */
export function instance(rendered: Manifest[] = [], spec = {}, metadata = {}): Manifest {
  const renderedResources = rendered.map(({ apiVersion, kind, metadata: { name, namespace } }) => ({
    apiVersion,
    kind,
    name,
    namespace,
  }));
  return {
    ...object('TemplateInstance', 'photos', { templateRef: { name: 'bucket' }, ...spec }, metadata),
    ...(rendered.length > 0 && { status: { phase: 'Ready', renderedResources } }),
  };
}

/** The metadata of an object that an instance has rendered. */
export function renderedBy(name = 'photos', annotations = {}) {
  return {
    labels: { [`${GROUP}/instance-name`]: name, [`${GROUP}/instance-namespace`]: 'default' },
    annotations,
  };
}

export function controller(
  tag: string,
  labels = {},
  name = 'template-operator-v2-controller-manager',
): Manifest {
  const deployment = operatorDeployment('default', `registry.example:5000/template-operator-v2${tag}`, {
    'app.kubernetes.io/name': 'template-operator-v2',
    'app.kubernetes.io/version': '0.1.0',
    'control-plane': 'controller-manager',
    ...labels,
  });
  return { ...deployment, metadata: { ...deployment.metadata, name } };
}

/** Objects of both operators, as a scan of a cluster would read them. */
export function templateInventory(
  objects: Manifest[],
  deployment = controller(':v0.0.8'),
  more: Partial<Inventory> = {},
  release = ASO_RELEASE,
) {
  const listing = { version: 'v2alpha1', served: ['v2alpha1'] };
  const resources = objects.flatMap((each) =>
    each.apiVersion.startsWith(GROUP)
      ? readLive(each, { source: 'test', group: GROUP, kind: each.kind, listing }, catalogue)
      : liveResource(each, release),
  );
  const installations = {
    ...more.installations,
    'template-operator': describeInstallation([readDeployment(deployment)]),
  };
  return createInventory({
    name: 'test',
    type: 'cluster',
    resources,
    kubeVersion: 'v1.34.1',
    ...more,
    installations,
  });
}

export function templateReport(
  objects: Manifest[],
  options: UpgradeOptions = {},
  deployment?: Manifest,
  more?: Partial<Inventory>,
) {
  const inventory = templateInventory(objects, deployment, more, options.from);
  return buildReport([inventory], { from: ASO_RELEASE, ...options }, operators);
}

export function releases(from?: string, target?: string): UpgradeOptions {
  return { others: { 'template-operator': { from, target } } };
}

export function ofRule({ findings }: Report, rule: string) {
  return findings.filter((finding) => finding.rule === rule);
}

/** Each resource with those above it in the tree, as `bucket > photos > rg`. */
export function branches({ resources }: Report) {
  const pathTo = (id: string | null): string[] => {
    const resource = resources.find((candidate) => candidate.id === id);
    return resource ? [...pathTo(resource.parent), resource.name] : [];
  };
  return resources.map(({ id }) => pathTo(id).join(' > ')).sort();
}

const BODY = `apiVersion: storage.azure.com/v1api20230101
kind: StorageAccount
metadata:
  name: {{ .instance.name }}files
  annotations:
    ${GROUP}/deletion-policy: Orphan
spec:
  {{- if .parameters.isArchive }}
  accessTier: {{ .parameters.tier | default "Cool" }}
  {{- end }}
  tags:
    note: ${PASSWORD}
`;

/**
 * Installs both operators' CRDs, and the branch bucket > photos > rg > photosfiles. The Template warns of
 * `missing-key` and `orphan-ignored`, the account of `orphan-ignored`, and the installation of `floating-tag`.
 * `PASSWORD` is planted in the body, a default, an override and the status.
 */
export async function installTemplates(admin: Admin) {
  const asoCrds = ['resources/ResourceGroup', 'storage/StorageAccount'].map((type) =>
    rebuiltCrd(type, ASO_RELEASE),
  );
  await admin.installCrds([...TEMPLATE_CRDS, ...asoCrds]);
  await admin.create(
    controller(':latest', { 'helm.sh/chart': 'template-operator-v2-0.0.6' }, 'renamed-controller-manager'),
  );

  const rendered = [
    resourceGroup('rg', renderedBy()),
    storageAccount('photosfiles', {}, renderedBy('photos', ORPHAN)),
  ];
  const settings = {
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { name: 'settings', namespace: 'default' },
  };
  const parameters = [{ name: 'motto', value: PASSWORD }];
  const bucket = template(BODY, { parameters: [...parameters, { name: 'isArchive', type: 'bool' }] });
  const { status, ...photos } = instance([...rendered, settings], { parameters });
  for (const each of [bucket, photos, ...rendered]) await admin.create(each);
  await admin.setStatus(bucket, { phase: 'Valid' });
  await admin.setStatus(photos, { ...(status as object), resolvedParameters: parameters });
}
