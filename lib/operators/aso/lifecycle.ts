import { ownerLinksOf } from '../../model/owner-links';
import type { Export, Lifecycle } from '../../model/inventory';
import { maskText } from '../../model/masking/mask-text';
import { maskName, maskNameOrNull } from '../../model/masking/shapes';
import { uniqueBy } from '../../model/util/collections';
import { asList, asObject, asText, isObject, type JsonObject } from '../../model/util/json';
import { ANNOTATIONS, FINALIZER, LABELS } from './keys';

const EXPORT_FIELDS = {
  secrets: 'Secret',
  secretExpressions: 'Secret',
  configMaps: 'ConfigMap',
  configMapExpressions: 'ConfigMap',
} as const;

function exportsOf(spec: unknown): Export[] {
  const { operatorSpec } = asObject(spec);
  if (!isObject(operatorSpec)) return [];
  const exports = Object.entries(EXPORT_FIELDS).flatMap(([field, kind]) =>
    Object.values(operatorSpec[field] ?? {}).flatMap((destination) => {
      const name = asText(asObject(destination).name);
      return name ? [{ kind, name }] : [];
    }),
  );
  return uniqueBy(exports, ({ kind, name }) => `${kind}/${name}`);
}

export function maskLifecycle(lifecycle: Lifecycle): Lifecycle {
  return {
    ...lifecycle,
    uid: maskNameOrNull(lifecycle.uid),
    ownerLinks: lifecycle.ownerLinks.map((link) => ({ ...link, name: maskText(link.name) })),
    policy: maskNameOrNull(lifecycle.policy),
    operatorNamespace: maskNameOrNull(lifecycle.operatorNamespace),
    lastReconciled: maskNameOrNull(lifecycle.lastReconciled),
    credentialFrom: maskNameOrNull(lifecycle.credentialFrom),
    exports: lifecycle.exports.map(({ kind, name }) => ({ kind, name: maskName(name) })),
  };
}

/** Read from the object itself, since the masked copy leaves out finalizers and owner references. */
export function lifecycleOf(object: JsonObject): Lifecycle {
  const metadata = asObject(object.metadata);
  const annotations = asObject(metadata.annotations);
  return maskLifecycle({
    uid: asText(metadata.uid),
    ownerLinks: ownerLinksOf(metadata),
    isClaimed: asList(metadata.finalizers).includes(FINALIZER),
    isTerminating: Boolean(metadata.deletionTimestamp),
    policy: asText(annotations[ANNOTATIONS.reconcilePolicy]),
    operatorNamespace: asText(annotations[ANNOTATIONS.operatorNamespace]),
    lastReconciled: asText(asObject(metadata.labels)[LABELS.lastReconciled]),
    credentialFrom: asText(annotations[ANNOTATIONS.credentialFrom]),
    exports: exportsOf(object.spec),
  });
}
