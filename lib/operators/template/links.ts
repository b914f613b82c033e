import { producerKey, type Producer } from '../../model/producers';
import type { Inventory, Resource } from '../../model/inventory';
import { isUnread } from '../../model/unread';
import type { Owner } from '../../engine/ownership/resolve';
import { groupBy, uniqueBy } from '../../model/util/collections';
import type { Link } from '../operator';
import { fixInTemplate, MAY_BE_RENDERED, PRUNING_WARNING } from './advice';
import { GROUP, INSTANCE, MARKS, OPERATOR_NAME, TEMPLATE } from './keys';
import { isOrphan } from './orphans';
import { isInstance, markOn, renderingsOf, type Instance } from './renderings';
import { isPresent } from './upgrade';

export function isTemplateOutOfScope({ facts, namespace }: Instance, { namespaces }: Inventory): boolean {
  return namespaces !== null && !namespaces.includes(facts.template.namespace ?? namespace ?? '');
}

function templateAsOwner(instance: Instance, template: Resource | undefined, inventory: Inventory): Owner {
  const { name } = instance.facts.template;
  const namespace = instance.facts.template.namespace ?? instance.namespace;
  if (template) return { state: 'found', ...TEMPLATE, name };
  return {
    state:
      isUnread(TEMPLATE, namespace, inventory.unread) || isTemplateOutOfScope(instance, inventory)
        ? 'unreadable'
        : 'missing',
    ...TEMPLATE,
    name,
  };
}

function asProducer({ namespace, name }: Instance): Producer {
  return { tool: OPERATOR_NAME, ...INSTANCE, namespace, name };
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
  const others = resource.producers.filter(({ group, kind }) => group !== GROUP || kind !== INSTANCE.kind);
  if (!instance && claimedBy(resource)) return { above: null, producers: others };
  if (!instance)
    return claimsUnreadInstance(resource, inventory)
      ? { above: null, fix: { place: null, advice: MAY_BE_RENDERED } }
      : null;
  const template = templateOf(instance);
  return {
    above: instance,
    producers: uniqueBy([asProducer(instance), ...others], producerKey),
    fix: { place: template ?? null, advice: fixInTemplate(template, instance) },
  };
}

export function links(inventory: Inventory): Map<Resource, Link> {
  if (!isPresent(inventory)) return new Map();
  const renderings = renderingsOf(inventory);
  const inFiles = groupBy(
    inventory.resources.filter(({ facts, location }) => facts?.type === 'template' && location),
    ({ location, namespace, name }) => JSON.stringify([location?.file, namespace, name]),
  );

  /** In a file, the ASO objects in a Template's text are resources too. */
  function embeddedLink({ location, producers: [host] }: Resource): Link | null {
    if (host?.group !== GROUP || host.kind !== TEMPLATE.kind) return null;
    const [template] = inFiles.get(JSON.stringify([location?.file, host.namespace, host.name])) ?? [];
    return template ? { above: template, fix: { place: template, advice: PRUNING_WARNING } } : null;
  }

  function linkOf(resource: Resource): Link | null {
    const link = renderedLink(resource, inventory) ?? embeddedLink(resource);
    if (!isInstance(resource) || resource.patch)
      return link ?? (resource.facts || isOrphan(resource) ? { above: null } : null);
    const template = renderings.templateOf(resource);
    return { ...link, above: template ?? null, owner: templateAsOwner(resource, template, inventory) };
  }

  return new Map(
    inventory.resources.flatMap((resource) => {
      const link = linkOf(resource);
      return link ? [[resource, link] as const] : [];
    }),
  );
}
