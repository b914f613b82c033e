import { inOrderOf } from '../../model/difference';
import type { GroupKind } from '../../model/group-kind';
import type { Inventory } from '../../model/inventory';
import { indexNearest } from '../../model/nearest-file';
import { resourcesFor } from '../../model/operators';
import { standsAlone } from '../../model/ownership';
import { isAfter } from '../../model/release';
import type { ManagedBy, Resource } from '../../model/resource';
import { defineIndex } from '../../model/resource-index';
import { groupBy, remember } from '../../model/util/collections';
import { asObject, asText } from '../../model/util/json';
import { templateDetailsOf, type InstanceDetails, type Rendered } from './details';
import { GROUP, INSTANCE, MARKS, MAX_RENDERED, OPERATOR_NAME, SINCE, TEMPLATE } from './keys';

export type Instance = Resource & { details: InstanceDetails };

/** Which Template, instance and rendered object go together. */
export interface Renderings {
  templateOf: (instance: Instance) => Resource | undefined;
  instancesOf: (template: Resource) => Instance[];
  /** The resource that an entry of an instance's status names. */
  find: (entry: Rendered) => Resource | undefined;
  /** The instance that a resource's labels name. Anyone can copy those. */
  claimedBy: (resource: Resource) => Instance | undefined;
  claiming: (instance: Instance) => Resource[];
  /** The instance whose own status confirms it. */
  renderedBy: (resource: Resource) => Instance | undefined;
  /** The operator's own resources, and all that they list or that bear its marks. */
  concerned: Resource[];
  /** Whether a Kustomize patch may add to what was read. */
  hasPatches: boolean;
}

export function isInstance(resource: Resource): resource is Instance {
  return templateDetailsOf(resource)?.type === 'instance';
}

export function managedByInstance({ namespace, name }: Resource): ManagedBy {
  return { tool: OPERATOR_NAME, ...INSTANCE, namespace, name };
}

export function markOn({ document }: Resource, where: 'labels' | 'annotations', key: string): string | null {
  return asText(asObject(asObject(document.metadata)[where])[key]);
}

export function isOrphan(resource: Resource): boolean {
  return markOn(resource, 'annotations', MARKS.deletionPolicy) === 'Orphan';
}

export function honoursOrphan(release: string | null): boolean {
  return release !== null && !isAfter(SINCE.orphan, release);
}

/** Whether it outlives its instance. With no known release, it counts as deleted. */
export function isSpared(resource: Resource, installed: string | null): boolean {
  const isKept = isOrphan(resource) || markOn(resource, 'annotations', MARKS.helmPolicy) === 'keep';
  return isKept && honoursOrphan(installed);
}

function keyOf({ group, kind, namespace, name }: GroupKind & Pick<Resource, 'namespace' | 'name'>): string {
  return JSON.stringify([group, kind, namespace, name]);
}

const byName = defineIndex((resource) =>
  standsAlone(resource) ? [`${resource.namespace}/${resource.name}`] : [],
);

/** Those that say something of a Template or an instance. */
const marked = defineIndex((resource) =>
  markOn(resource, 'labels', MARKS.instanceName) !== null ||
  isOrphan(resource) ||
  resource.managedBy[0]?.group === GROUP
    ? [OPERATOR_NAME]
    : [],
);

function index(resources: Resource[]): Renderings {
  const own = resourcesFor({ resources }, OPERATOR_NAME);
  const objects = own.filter((resource) => standsAlone(resource) && resource.group === GROUP);
  const instances = objects.filter(isInstance);
  const nearest = indexNearest(objects, keyOf);
  const find = ({ group, kind, namespace, name }: Parameters<typeof keyOf>[0]): Resource | undefined =>
    instances.length > 0
      ? byName
          .find(resources, `${namespace}/${name}`)
          .findLast((each) => each.kind === kind && each.group === group)
      : undefined;

  function templateOf(instance: Instance): Resource | undefined {
    const { name, namespace } = instance.details.template;
    // A manifest may leave its namespace to the tool that applies it.
    const inNamespace = (own: string | null): Resource | undefined =>
      nearest(keyOf({ ...TEMPLATE, namespace: own, name }), instance);
    return inNamespace(namespace ?? instance.namespace) ?? inNamespace(null);
  }

  function claimedBy(resource: Resource): Instance | undefined {
    const name = markOn(resource, 'labels', MARKS.instanceName);
    const namespace = markOn(resource, 'labels', MARKS.instanceNamespace) ?? resource.namespace;
    const found = name === null ? undefined : find({ ...INSTANCE, namespace, name });
    return found && isInstance(found) ? found : undefined;
  }

  const listings = groupBy(
    instances.flatMap((instance) =>
      instance.details.rendered.map((entry) => ({ instance, resource: find(entry) })),
    ),
    ({ resource }) => resource,
  );

  function renderedBy(resource: Resource): Instance | undefined {
    const claimed = claimedBy(resource);
    const listing = listings.get(resource)?.map(({ instance }) => instance) ?? [];
    if (listing.length > 0) return listing.find((instance) => instance === claimed) ?? listing[0];
    // A full list rules nothing out.
    return claimed && claimed.details.rendered.length >= MAX_RENDERED ? claimed : undefined;
  }

  const byTemplate = groupBy(instances, templateOf);
  const byClaim = groupBy(marked.find(resources, OPERATOR_NAME).filter(standsAlone), claimedBy);
  const listed = [...listings.keys()].filter((resource) => resource !== undefined);
  return {
    templateOf,
    instancesOf: (template) => byTemplate.get(template) ?? [],
    find,
    claimedBy,
    claiming: (instance) => byClaim.get(instance) ?? [],
    renderedBy,
    concerned: inOrderOf(resources, [...own, ...listed, ...marked.find(resources, OPERATOR_NAME)]),
    hasPatches: own.some(({ group, patch }) => group === GROUP && patch),
  };
}

const indexOf = remember(index);

export function renderingsOf({ resources }: Inventory): Renderings {
  return indexOf(resources);
}
