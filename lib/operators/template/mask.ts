import { maskMetadata } from '../../model/masking/mask-object';
import { MASK, maskText } from '../../model/masking/mask-text';
import { maskName, maskUrl } from '../../model/masking/shapes';
import { asText, isObject, type JsonObject } from '../../model/util/json';

/** True for a plain value that may be shown, if it has the shape of a name. A list has the shape of its items. */
interface Shown {
  [key: string]: true | Shown;
}

function shown(...keys: string[]): Shown {
  return Object.fromEntries(keys.map((key) => [key, true]));
}

const REFERENCE = shown('apiVersion', 'kind', 'namespace', 'name', 'key');
const VALUE_FROM = { configMapKeyRef: REFERENCE, secretKeyRef: REFERENCE, objectFieldRef: REFERENCE };

const SHOWN: Shown = {
  spec: {
    parameters: {
      ...shown('name', 'type', 'required', 'disableOverride', 'exposeInStatus'),
      valueFrom: VALUE_FROM,
    },
    helm: { ...shown('releaseName', 'version'), chart: { repository: shown('url', 'name', 'version') } },
    sync: shown('mode', 'ignoreFields'),
    targetNamespaces: { explicit: { allow: shown('literal') } },
    outputs: shown('name'),
    templateRef: REFERENCE,
    serviceAccountRef: REFERENCE,
  },
  status: {
    ...shown('phase', 'observedGeneration', 'firstAppliedAt', 'trackedGVKs'),
    // A message can quote a value from a Secret, which there is no way to recognise.
    conditions: shown('type', 'status', 'reason', 'lastTransitionTime'),
    resolvedTemplateRef: shown('namespace', 'name', 'generation'),
    resolvedParameters: shown('name', 'usedDefault'),
    renderedResources: REFERENCE,
  },
};

const MASKED_KEYS = new Set(
  'gotemplate valuesTemplate value defaultValue valueFrom fallbackReason message outputs auth selector'.split(
    ' ',
  ),
);

/** A key that is neither shown nor known is left out: a slip in YAML can make a key of a secret. */
function keep(value: unknown, shape: true | Shown, mask = maskName): unknown {
  if (Array.isArray(value)) return value.map((item) => keep(item, shape, mask));
  if (shape === true && typeof value === 'string') return mask(value);
  if (shape === true || !isObject(value)) return shape === true && !isObject(value) ? value : MASK;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, inner]) => {
      const own = Object.hasOwn(shape, key) ? shape[key] : undefined;
      if (own) return [[key, keep(inner, own, key === 'url' ? maskUrl : maskName)]];
      return MASKED_KEYS.has(key) ? [[key, MASK]] : [];
    }),
  );
}

/** A template is free text and any parameter may be secret, so this goes by what may be shown. */
export function maskDocument({ apiVersion, kind, metadata, spec, status }: JsonObject): JsonObject {
  const { name, namespace, deletionTimestamp, labels, annotations } = isObject(metadata) ? metadata : {};
  const kept = keep({ ...(spec ? { spec } : {}), ...(status ? { status } : {}) }, SHOWN);
  return {
    apiVersion: maskText(asText(apiVersion) ?? ''),
    kind: maskText(asText(kind) ?? ''),
    metadata: maskMetadata({ name, namespace, deletionTimestamp, labels, annotations }),
    ...(isObject(kept) && kept),
  };
}
