import type { Export, Lifecycle, OwnerLink } from '../../inventory/types';
import { maskText } from '../../masking/mask-text';
import { uniqueBy } from '../../shared/collections';
import { asList, asObject, asText, type JsonObject } from '../../shared/json';
import { ANNOTATIONS, FINALIZER, LABELS } from './keys';

const EXPORT_FIELDS = {
  secrets: 'Secret',
  secretExpressions: 'Secret',
  configMaps: 'ConfigMap',
  configMapExpressions: 'ConfigMap',
} as const;

function exportsOf(spec: unknown): Export[] {
  const operatorSpec = asObject(asObject(spec).operatorSpec);
  const exports = Object.entries(EXPORT_FIELDS).flatMap(([field, kind]) =>
    Object.values(operatorSpec[field] ?? {}).flatMap((destination) => {
      const name = asText(asObject(destination).name);
      return name ? [{ kind, name: maskText(name) }] : [];
    }),
  );
  return uniqueBy(exports, ({ kind, name }) => `${kind}/${name}`);
}

function ownerLinksOf(metadata: JsonObject): OwnerLink[] {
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

/** Read before masking, which would hide the names of exported Secrets. */
export function lifecycleOf(object: JsonObject): Lifecycle {
  const metadata = asObject(object.metadata);
  const annotations = asObject(metadata.annotations);
  const policy = asText(annotations[ANNOTATIONS.reconcilePolicy]);
  return {
    uid: asText(metadata.uid),
    ownerLinks: ownerLinksOf(metadata),
    isClaimed: asList(metadata.finalizers).includes(FINALIZER),
    isTerminating: Boolean(metadata.deletionTimestamp),
    policy: policy && maskText(policy),
    operatorNamespace: asText(annotations[ANNOTATIONS.operatorNamespace]),
    lastReconciled: asText(asObject(metadata.labels)[LABELS.lastReconciled]),
    credentialFrom: asText(maskText(asText(annotations[ANNOTATIONS.credentialFrom]) ?? '')),
    exports: exportsOf(object.spec),
  };
}
