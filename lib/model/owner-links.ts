import { asList, asObject, asText, type JsonObject } from './util/json';
import type { OwnerLink } from './inventory';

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
