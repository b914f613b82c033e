import type { GroupKind } from '../catalogue/format';
import { maskText } from './masking/mask-text';
import { maskName, maskNameOrNull } from './masking/shapes';
import { WRITING_OPERATORS, type OPERATOR_TOOLS } from '../operators/producers';
import { uniqueBy } from './util/collections';
import { asList, asObject, asText, type JsonObject } from './util/json';
import { ownerLinksOf } from './owner-links';

export type ProducerTool =
  'helm' | 'flux' | 'argo-cd' | 'capz' | 'kro' | 'other' | (typeof OPERATOR_TOOLS)[number];

/** What writes an object, so that the fix belongs there. All but Helm also undo changes made by hand. */
export interface Producer extends GroupKind {
  tool: ProducerTool;
  /** Null where it has none, or the object does not say. */
  namespace: string | null;
  name: string;
}

/** A producer as it was read from the cluster. */
export interface ProducerObject {
  producer: Producer;
  plural: string;
  namespace: string;
  /** `running`: the switch is spelt out as off, so whatever writes this object would turn it off again. */
  switchState: 'unset' | 'running' | 'suspended';
  producers: Producer[];
}

export const CLUSTER_API: GroupKind = { group: 'cluster.x-k8s.io', kind: 'Cluster' };

type Marks = (key: string) => string | null;
type Marked = Omit<Producer, 'namespace' | 'name'> & { name: string; namespace?: string };

/** The tools that name themselves in a label or an annotation. `name` and `namespace` are its keys. */
const MARKED: Marked[] = [
  ...WRITING_OPERATORS.map(({ mark }) => mark),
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
export function maskProducer(producer: Producer): Producer {
  return { ...producer, name: maskName(producer.name), namespace: maskNameOrNull(producer.namespace) };
}

function markedProducers(mark: Marks): Producer[] {
  return MARKED.filter(({ name }) => mark(name)).map((entry) => ({
    tool: entry.tool,
    group: entry.group,
    kind: entry.kind,
    name: mark(entry.name) ?? '',
    namespace: entry.namespace ? mark(entry.namespace) : null,
  }));
}

function argoApplication(mark: Marks, managers: string[]): Producer[] {
  // Argo CD's older default label is also Helm's, so that one counts only beside its field manager.
  const byManager = managers.some((manager) => manager.startsWith('argocd'));
  const tracked =
    mark('argocd.argoproj.io/tracking-id')?.split(':')[0] ??
    mark('argocd.argoproj.io/instance') ??
    (byManager ? (mark('app.kubernetes.io/instance') ?? '(unnamed)') : null);
  if (!tracked) return [];
  const [name = '', namespace = null] = tracked.split('_').reverse();
  return [{ tool: 'argo-cd', group: 'argoproj.io', kind: 'Application', namespace, name }];
}

function owningControllers(metadata: JsonObject): Producer[] {
  const namespace = asText(metadata.namespace);
  return ownerLinksOf(metadata).flatMap(({ group, kind, name, controller }): Producer[] => {
    const isClusterApi = group.endsWith(CLUSTER_API.group);
    return isClusterApi || controller
      ? [{ tool: isClusterApi ? 'capz' : 'other', group, kind, namespace, name }]
      : [];
  });
}

function clusterApiCluster(mark: Marks, namespace: string | null): Producer[] {
  const name = mark('cluster.x-k8s.io/cluster-name');
  return name ? [{ tool: 'capz', ...CLUSTER_API, namespace, name }] : [];
}

const HOST_TOOLS: [groupSuffix: string, tool: ProducerTool][] = [
  [CLUSTER_API.group, 'capz'],
  ['kro.run', 'kro'],
  ...WRITING_OPERATORS.map(({ groupSuffix, mark }): [string, ProducerTool] => [groupSuffix, mark.tool]),
  ['toolkit.fluxcd.io', 'flux'],
  ['argoproj.io', 'argo-cd'],
];

/** The object that another is embedded in. */
export function hostProducer(host: Omit<Producer, 'tool'>): Producer {
  return {
    tool: HOST_TOOLS.find(([suffix]) => host.group.endsWith(suffix))?.[1] ?? 'other',
    ...host,
    // Part of the embedded object's id, and perhaps a file's path.
    name: maskText(host.name),
    namespace: host.namespace && maskText(host.namespace),
  };
}

export function producerKey({ group, kind, namespace, name }: Producer): string {
  return JSON.stringify([group, kind, namespace, name]);
}

/** Everything that an object's metadata names as its producer. The first is where a fix belongs. */
export function producersOf(metadata: JsonObject): Producer[] {
  const [labels, annotations] = [asObject(metadata.labels), asObject(metadata.annotations)];
  const mark: Marks = (key) => asText(labels[key]) ?? asText(annotations[key]);
  const managers = asList(metadata.managedFields).flatMap((entry) => asText(asObject(entry).manager) ?? []);
  const producers = [
    ...owningControllers(metadata),
    ...markedProducers(mark),
    ...argoApplication(mark, managers),
    ...clusterApiCluster(mark, asText(metadata.namespace)),
  ];
  return uniqueBy(producers.map(maskProducer), producerKey);
}
