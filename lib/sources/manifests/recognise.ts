import type { Catalogue } from '../../catalogue/catalogue';
import { isAsoApi } from '../../operators/aso/detection';
import { splitApiVersion } from '../../operators/aso/versions';
import { asText, isObject, type JsonObject } from '../../shared/json';

const API_VERSION_IN_TEXT = /apiVersion["']?:[ \t]*["']?([\w.-]+)\/(\w+)/g;
const ASO_ONLY_VERSION = /(^|\/)v(1api|1beta|1alpha1api)?\d{8}(preview)?(storage)?$/;
const WELL_FORMED_API_VERSION = /^([a-z0-9.-]+\/\w+|v1)$/;

export function isAsoObject(value: unknown, catalogue: Catalogue): value is JsonObject {
  if (!isObject(value)) return false;
  const { group, version } = splitApiVersion(asText(value.apiVersion) ?? '');
  return isAsoApi(catalogue, group, version);
}

/** Whether a document that names no API of ASO's seems meant to: its apiVersion is missing, misspelt or a variable. */
export function garblesApiVersion(value: unknown, catalogue: Catalogue): boolean {
  if (!isObject(value) || !('spec' in value || 'metadata' in value)) return false;
  const apiVersion = asText(value.apiVersion) ?? '';
  if (ASO_ONLY_VERSION.test(apiVersion)) return true;
  if (WELL_FORMED_API_VERSION.test(apiVersion)) return false;
  return (
    catalogue.kinds.some(({ kind }) => kind === value.kind) ||
    Object.values(value).some((misplaced) => isAsoObject({ apiVersion: misplaced }, catalogue))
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
