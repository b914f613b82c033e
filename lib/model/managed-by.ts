import type { GroupKind } from './group-kind';
import { ownerLinksOf } from './lifecycle';
import { maskText } from './masking/mask-text';
import { maskName, maskNameOrNull } from './masking/shapes';
import type { ManagedBy, ManagingTool } from './resource';
import { uniqueBy } from './util/collections';
import { asList, asObject, asText, type JsonObject } from './util/json';

export const CLUSTER_API: GroupKind = { group: 'cluster.x-k8s.io', kind: 'Cluster' };

type LabelOf = (key: string) => string | null;
type ToolLabels = Omit<ManagedBy, 'namespace' | 'name'> & { name: string; namespace?: string };

/** The tools that name themselves in a label or an annotation. `name` and `namespace` are its keys. */
const TOOL_LABELS: ToolLabels[] = [
  {
    tool: 'template-operator',
    group: 'templates.v2.stakater.com',
    kind: 'TemplateInstance',
    name: 'templates.v2.stakater.com/instance-name',
    namespace: 'templates.v2.stakater.com/instance-namespace',
  },
  {
    tool: 'kro',
    group: 'kro.run',
    kind: 'kro instance',
    name: 'kro.run/instance-name',
    namespace: 'kro.run/instance-namespace',
  },
  { tool: 'helm', group: '', kind: 'Helm chart', name: 'helm.sh/chart' },
  {
    tool: 'flux',
    group: 'helm.toolkit.fluxcd.io',
    kind: 'HelmRelease',
    name: 'helm.toolkit.fluxcd.io/name',
    namespace: 'helm.toolkit.fluxcd.io/namespace',
  },
  {
    tool: 'flux',
    group: 'kustomize.toolkit.fluxcd.io',
    kind: 'Kustomization',
    name: 'kustomize.toolkit.fluxcd.io/name',
    namespace: 'kustomize.toolkit.fluxcd.io/namespace',
  },
  { tool: 'other', group: '', kind: 'Rancher Fleet bundle', name: 'objectset.rio.cattle.io/id' },
  { tool: 'other', group: '', kind: 'Config Sync', name: 'configsync.gke.io/manager' },
  { tool: 'other', group: '', kind: 'kapp application', name: 'kapp.k14s.io/app' },
  {
    tool: 'helm',
    group: '',
    kind: 'Helm release',
    name: 'meta.helm.sh/release-name',
    namespace: 'meta.helm.sh/release-namespace',
  },
];

/** Its names come from annotations, which hold any text. */
export function maskManagedBy({ tool, group, kind, name, namespace }: ManagedBy): ManagedBy {
  return { tool, group, kind, name: maskName(name), namespace: maskNameOrNull(namespace) };
}

function argoApplication(labelOf: LabelOf, managers: string[]): ManagedBy[] {
  // Argo CD's older default label is also Helm's, so that one counts only beside its field manager.
  const byManager = managers.some((manager) => manager.startsWith('argocd'));
  const tracked =
    labelOf('argocd.argoproj.io/tracking-id')?.split(':')[0] ??
    labelOf('argocd.argoproj.io/instance') ??
    (byManager ? (labelOf('app.kubernetes.io/instance') ?? '(unnamed)') : null);
  if (!tracked) return [];
  const [name = '', namespace = null] = tracked.split('_').reverse();
  return [{ tool: 'argo-cd', group: 'argoproj.io', kind: 'Application', namespace, name }];
}

function owningControllers(metadata: JsonObject): ManagedBy[] {
  const namespace = asText(metadata.namespace);
  return ownerLinksOf(metadata).flatMap(({ group, kind, name, controller }): ManagedBy[] => {
    const isClusterApi = group.endsWith(CLUSTER_API.group);
    return isClusterApi || controller
      ? [{ tool: isClusterApi ? 'capz' : 'other', group, kind, namespace, name }]
      : [];
  });
}

const HOST_TOOLS: [groupSuffix: string, tool: ManagingTool][] = [
  [CLUSTER_API.group, 'capz'],
  ['kro.run', 'kro'],
  ['stakater.com', 'template-operator'],
  ['toolkit.fluxcd.io', 'flux'],
  ['argoproj.io', 'argo-cd'],
];

/** The object that another is embedded in. */
export function managedByHost(host: Omit<ManagedBy, 'tool'>): ManagedBy {
  return {
    tool: HOST_TOOLS.find(([suffix]) => host.group.endsWith(suffix))?.[1] ?? 'other',
    ...host,
    // Part of the embedded object's id, and perhaps a file's path.
    name: maskText(host.name),
    namespace: host.namespace && maskText(host.namespace),
  };
}

export function managedByKey({ group, kind, namespace, name }: ManagedBy): string {
  return JSON.stringify([group, kind, namespace, name]);
}

/** Everything that manages an object, according to its metadata. The first is where a fix belongs. */
export function managedByOf(metadata: JsonObject): ManagedBy[] {
  const [labels, annotations] = [asObject(metadata.labels), asObject(metadata.annotations)];
  const labelOf: LabelOf = (key) => asText(labels[key]) ?? asText(annotations[key]);
  const managers = asList(metadata.managedFields).flatMap((entry) => asText(asObject(entry).manager) ?? []);
  const cluster = labelOf('cluster.x-k8s.io/cluster-name');
  const managedBy = owningControllers(metadata);
  for (const { tool, group, kind, name: nameKey, namespace: namespaceKey } of TOOL_LABELS) {
    const name = labelOf(nameKey);
    if (name)
      managedBy.push({ tool, group, kind, name, namespace: namespaceKey ? labelOf(namespaceKey) : null });
  }
  managedBy.push(...argoApplication(labelOf, managers));
  if (cluster)
    managedBy.push({ tool: 'capz', ...CLUSTER_API, namespace: asText(metadata.namespace), name: cluster });
  const masked = managedBy.map(maskManagedBy);
  return masked.length > 1 ? uniqueBy(masked, managedByKey) : masked;
}
