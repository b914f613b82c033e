import type { Inventory } from '../../model/inventory';
import { managedByKey } from '../../model/managed-by';
import { resourcesFor } from '../../model/operators';
import type { Link, Owner } from '../../model/ownership';
import type { Resource } from '../../model/resource';
import { isUnread } from '../../model/unread';
import { groupBy, uniqueBy } from '../../model/util/collections';
import { fixInTemplate, MAY_BE_RENDERED, PRUNING_CAUTION, PRUNING_WARNING } from './advice';
import { templateDetailsOf } from './details';
import { GROUP, INSTANCE, MARKS, OPERATOR_NAME, TEMPLATE } from './keys';
import { isInstance, isOrphan, managedByInstance, markOn, renderingsOf, type Instance } from './renderings';

export function isTemplateOutOfScope({ details, namespace }: Instance, { namespaces }: Inventory): boolean {
  return namespaces !== null && !namespaces.includes(details.template.namespace ?? namespace ?? '');
}

function templateAsOwner(instance: Instance, template: Resource | undefined, inventory: Inventory): Owner {
  const { name, namespace } = instance.details.template;
  if (template) return { state: 'found', ...TEMPLATE, name };
  const isHidden =
    isUnread(TEMPLATE, namespace ?? instance.namespace, inventory.unread) ||
    isTemplateOutOfScope(instance, inventory);
  return { state: isHidden ? 'unreadable' : 'missing', ...TEMPLATE, name };
}

/** Its labels name an instance that could not be read, so nothing rules out that it is rendered. */
function claimsUnreadInstance(resource: Resource, { unread, namespaces }: Inventory): boolean {
  if (markOn(resource, 'labels', MARKS.instanceName) === null) return false;
  const namespace = markOn(resource, 'labels', MARKS.instanceNamespace) ?? resource.namespace ?? '';
  return namespaces?.includes(namespace) === false || isUnread(INSTANCE, namespace, unread);
}

function renderedLink(resource: Resource, inventory: Inventory): Link | null {
  const { renderedBy, claimedBy, templateOf } = renderingsOf(inventory);
  const instance = renderedBy(resource);
  const others = resource.managedBy.filter(({ group, kind }) => group !== GROUP || kind !== INSTANCE.kind);
  if (!instance && claimedBy(resource)) return { above: null, managedBy: others };
  if (!instance)
    return claimsUnreadInstance(resource, inventory)
      ? { above: null, fix: { place: null, advice: MAY_BE_RENDERED, caution: PRUNING_CAUTION } }
      : null;
  const template = templateOf(instance);
  return {
    above: instance,
    managedBy: uniqueBy([managedByInstance(instance), ...others], managedByKey),
    fix: { place: template ?? null, advice: fixInTemplate(template, instance), caution: PRUNING_CAUTION },
  };
}

export function links(inventory: Inventory): Map<Resource, Link> {
  if (!(OPERATOR_NAME in inventory.installations) && resourcesFor(inventory, OPERATOR_NAME).length === 0)
    return new Map();
  const { concerned } = renderingsOf(inventory);
  const inFiles = groupBy(
    concerned.filter((resource) => templateDetailsOf(resource)?.type === 'template' && resource.location),
    ({ location, namespace, name }) => JSON.stringify([location?.file, namespace, name]),
  );

  /** In a file, the ASO objects in a Template's text are resources too. */
  function embeddedLink({ location, managedBy: [host] }: Resource): Link | null {
    if (host?.group !== GROUP || host.kind !== TEMPLATE.kind) return null;
    const [template] = inFiles.get(JSON.stringify([location?.file, host.namespace, host.name])) ?? [];
    return template
      ? { above: template, fix: { place: template, advice: PRUNING_WARNING, caution: PRUNING_CAUTION } }
      : null;
  }

  const found = new Map<Resource, Link>();
  for (const resource of concerned) {
    const link = renderedLink(resource, inventory) ?? embeddedLink(resource);
    if (isInstance(resource) && !resource.patch) {
      const template = renderingsOf(inventory).templateOf(resource);
      const owner = templateAsOwner(resource, template, inventory);
      found.set(resource, { ...link, above: template ?? null, owner });
    } else if (link || templateDetailsOf(resource) || isOrphan(resource)) {
      found.set(resource, link ?? { above: null });
    }
  }
  return found;
}
