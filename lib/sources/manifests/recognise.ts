import type { Catalogue } from '../../catalogue/catalogue';
import { isAsoApi } from '../../operators/aso/detection';
import { splitApiVersion } from '../../operators/aso/versions';
import { asText, isObject, type JsonObject } from '../../shared/json';

const API_VERSION_IN_TEXT = /apiVersion["']?:[ \t]*["']?([\w.-]+)\/(\w+)/g;

export function isAsoObject(value: unknown, catalogue: Catalogue): value is JsonObject {
  if (!isObject(value)) return false;
  const { group, version } = splitApiVersion(asText(value.apiVersion) ?? '');
  return isAsoApi(catalogue, group, version);
}

/** Whether a document has an ASO API version under some other key than `apiVersion`, such as a misspelt one. */
export function misplacesApiVersion(value: unknown, catalogue: Catalogue): boolean {
  return (
    isObject(value) &&
    !('apiVersion' in value) &&
    ('spec' in value || 'metadata' in value) &&
    Object.values(value).some((apiVersion) => isAsoObject({ apiVersion }, catalogue))
  );
}

/** Whether an ASO object sits anywhere inside a value, as data or as YAML in a string. A mere reference has no spec. */
export function embedsAsoObject(value: unknown, catalogue: Catalogue): boolean {
  if (typeof value === 'string') {
    return [...value.matchAll(API_VERSION_IN_TEXT)].some(([, group = '', version = '']) =>
      isAsoApi(catalogue, group, version),
    );
  }
  if (typeof value !== 'object' || value === null) return false;
  if (isAsoObject(value, catalogue) && ('spec' in value || 'metadata' in value)) return true;
  return Object.values(value).some((child) => embedsAsoObject(child, catalogue));
}
