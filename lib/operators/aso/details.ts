import * as z from 'zod';
import { maskNameOrNull } from '../../model/masking/shapes';
import type { Export, Resource } from '../../model/resource';
import { textOrNull } from '../../model/shapes';
import { uniqueBy } from '../../model/util/collections';
import { asList, asObject, asText, isObject, type JsonObject } from '../../model/util/json';
import { ANNOTATIONS, FINALIZER, LABELS, OPERATOR_NAME } from './keys';

export const EXPORT_FIELDS = {
  secrets: 'Secret',
  secretExpressions: 'Secret',
  configMaps: 'ConfigMap',
  configMapExpressions: 'ConfigMap',
} as const;

export function exportsOf(spec: unknown): Export[] {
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

// Labels and annotations hold any text.
const name = textOrNull.overwrite(maskNameOrNull);

export const detailsSchema = z.object({
  /** Whether it has ASO's finalizer. */
  isClaimed: z.boolean(),
  /** Its own reconcile-policy annotation, as written. */
  policy: name,
  operatorNamespace: name,
  lastReconciled: name,
  credentialFrom: name,
});

type Details = z.infer<typeof detailsSchema>;

export function readDetails(object: JsonObject): Details {
  const { finalizers, labels, annotations } = asObject(object.metadata);
  const nameIn = (map: unknown, key: string): string | null => maskNameOrNull(asText(asObject(map)[key]));
  return {
    isClaimed: asList(finalizers).includes(FINALIZER),
    policy: nameIn(annotations, ANNOTATIONS.reconcilePolicy),
    operatorNamespace: nameIn(annotations, ANNOTATIONS.operatorNamespace),
    lastReconciled: nameIn(labels, LABELS.lastReconciled),
    credentialFrom: nameIn(annotations, ANNOTATIONS.credentialFrom),
  };
}

const NONE = readDetails({});

export function asoDetailsOf({ operator, details }: Resource): Details {
  return operator === OPERATOR_NAME ? (details as Details) : NONE;
}
