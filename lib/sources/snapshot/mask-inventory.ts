import type { Catalogue } from '../../catalogue/catalogue';
import type { Installation } from '../../model/installation';
import { maskProducer, type Producer } from '../../model/producers';
import type { Gap, Inventory, Resource, VersionClaim } from '../../model/inventory';
import { maskDeployment } from '../../operators/aso/cluster/mask-deployment';
import { maskMessage } from '../../model/masking/mask-message';
import { maskObject } from '../../model/masking/mask-object';
import { maskAddresses } from '../../model/masking/mask-text';
import { maskName, maskNameOrNull } from '../../model/masking/shapes';
import { otherOperatorOf } from '../../cli/operators';
import { maskLifecycle } from '../../operators/aso/lifecycle';
import { misspeltKind } from '../../catalogue/spelling';

function maskClaim(claim: VersionClaim): VersionClaim {
  return claim.manager === undefined ? claim : { ...claim, manager: maskName(claim.manager) };
}

function documentOf(resource: Resource, catalogue: Catalogue): Resource['document'] {
  const { document, group, version } = resource;
  const { maskDocument } = otherOperatorOf(group, catalogue) ?? {};
  if (maskDocument) return maskDocument(document);
  return maskObject(
    document,
    catalogue.kind(resource) ?? misspeltKind(resource, version?.version ?? '', catalogue),
  );
}

/** A stored resource, masked as a reader would mask it today. Its id and its rejections stay. */
export function maskResource(resource: Resource, catalogue: Catalogue): Resource {
  const { version, otherVersions, health, lifecycle, producers } = resource;
  return {
    ...resource,
    version: version && maskClaim(version),
    otherVersions: otherVersions.map(maskClaim),
    health: health && {
      ...health,
      reason: maskNameOrNull(health.reason),
      message: health.message && maskMessage(health.message),
    },
    lifecycle: maskLifecycle(lifecycle),
    producers: producers.map(maskProducer),
    document: documentOf(resource, catalogue),
  };
}

function withMaskedProducers<Written extends { producers: Producer[] }>(object: Written): Written {
  return { ...object, producers: object.producers.map(maskProducer) };
}

function maskGap({ reason, subject, message }: Gap): Gap {
  return { reason, subject: maskAddresses(subject), message: maskAddresses(message) };
}

function maskInstallation(installation: Installation): Installation {
  const policies = Object.entries(installation.namespacePolicies);
  return {
    ...installation,
    operators: installation.operators.map(maskDeployment).map(withMaskedProducers),
    namespacePolicies: Object.fromEntries(policies.map(([name, policy]) => [name, maskNameOrNull(policy)])),
  };
}

/** The text beside the resources. */
export function maskInventory(inventory: Inventory): Inventory {
  const { installation, producerObjects, gaps } = inventory;
  return {
    ...inventory,
    installation: installation && maskInstallation(installation),
    producerObjects: producerObjects.map(withMaskedProducers),
    gaps: gaps.map(maskGap),
  };
}
