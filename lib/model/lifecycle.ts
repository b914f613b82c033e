import * as z from 'zod';
import { maskText } from './masking/mask-text';
import { maskName, maskNameOrNull } from './masking/shapes';
import type { Export, Lifecycle, OwnerLink } from './resource';
import { asList, asObject, asText, type JsonObject } from './util/json';

const time = z.iso.datetime();

export function ownerLinksOf(metadata: JsonObject): OwnerLink[] {
  return asList(metadata.ownerReferences)
    .map(asObject)
    .map(({ apiVersion, kind, name, uid, controller }) => {
      // The core group has no name.
      const [version = '', group = ''] = (asText(apiVersion) ?? '').split('/').reverse();
      return {
        group,
        version,
        kind: asText(kind) ?? '',
        name: asText(name) ?? '',
        uid: asText(uid) ?? '',
        controller: controller === true,
      };
    });
}

export function maskLifecycle(lifecycle: Lifecycle): Lifecycle {
  return {
    ...lifecycle,
    uid: maskNameOrNull(lifecycle.uid),
    ownerLinks: lifecycle.ownerLinks.map((link) => ({ ...link, name: maskText(link.name) })),
    exports: lifecycle.exports.map(({ kind, name }) => ({ kind, name: maskName(name) })),
  };
}

/** Read from the object itself, since the masked copy leaves out owner references. */
export function lifecycleOf(object: JsonObject, exports: Export[] = []): Lifecycle {
  const metadata = asObject(object.metadata);
  const createdAt = metadata.creationTimestamp ? time.safeParse(metadata.creationTimestamp).data : undefined;
  const lifecycle = maskLifecycle({
    uid: asText(metadata.uid),
    ownerLinks: ownerLinksOf(metadata),
    isTerminating: Boolean(metadata.deletionTimestamp),
    exports,
  });
  if (createdAt) lifecycle.createdAt = createdAt;
  return lifecycle;
}
