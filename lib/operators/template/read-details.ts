import type { Catalogue } from '../../catalogue/catalogue';
import { shownAddress } from '../../model/address';
import { maskText } from '../../model/masking/mask-text';
import { maskName } from '../../model/masking/shapes';
import { valuesAt } from '../../model/util/field-path';
import { asList, asObject, asText, parseJson, type JsonObject } from '../../model/util/json';
import type { Details, InstanceDetails, Rendered, TemplateDetails } from './details';
import { INSTANCE, TEMPLATE } from './keys';
import { keysOf } from './parameter-keys';
import { apiUseOf, readBody } from './read-body';

const BODY_PATHS = [
  ['spec', 'gotemplate'],
  ['spec', 'helm', 'valuesTemplate'],
];

function listAt(object: JsonObject, ...path: string[]): JsonObject[] {
  return asList(valuesAt(object, path)[0]).map(asObject);
}

function nameIn(value: unknown): string {
  return maskText(asText(value) ?? '');
}

function templateDetails(object: JsonObject, catalogue: Catalogue): TemplateDetails {
  const read = BODY_PATHS.flatMap((at) => {
    const source = asText(valuesAt(object, at)[0]);
    return source ? readBody(source, at, catalogue) : [];
  });
  const { url, name: chart } = asObject(valuesAt(object, ['spec', 'helm', 'chart', 'repository'])[0]);
  const address = asText(url);
  return {
    type: 'template',
    parameters: listAt(object, 'spec', 'parameters').map(({ name, value, type, required }) => ({
      name: nameIn(name),
      keys: keysOf(value ?? (type === 'array' ? [] : null)),
      isRequired: required === true,
    })),
    bodies: read.map(({ body }) => body),
    apiUses: read.flatMap(({ apiUses }) => apiUses),
    hasChart: valuesAt(object, ['spec', 'helm']).length > 0,
    ...(address && { chart: { address: shownAddress(address), name: maskName(asText(chart) ?? '') } }),
  };
}

function toRendered({ apiVersion, kind, namespace, name }: JsonObject): Rendered {
  // The core group has no name.
  const group = nameIn(apiVersion).split('/').at(-2) ?? '';
  return { group, kind: nameIn(kind), namespace: asText(nameIn(namespace)), name: nameIn(name) };
}

function instanceDetails(object: JsonObject, catalogue: Catalogue): InstanceDetails {
  const reference = asObject(asObject(object.spec).templateRef);
  const parameters = listAt(object, 'spec', 'parameters');
  return {
    type: 'instance',
    template: { name: nameIn(reference.name), namespace: asText(nameIn(reference.namespace)) },
    parameters: parameters.map(({ name, value, valueFrom }) => {
      // An override is a string. Only as JSON does it show which keys it has.
      const parsed = valueFrom ? undefined : parseJson(asText(value) ?? '');
      return { name: nameIn(name), keys: parsed === undefined ? null : keysOf(parsed) };
    }),
    apiUses: parameters.flatMap(({ valueFrom }, index) => {
      const { apiVersion, kind } = asObject(asObject(valueFrom).objectFieldRef);
      const use = apiUseOf(asText(apiVersion) ?? '', asText(kind) ?? '', catalogue);
      return use
        ? { ...use, at: ['spec', 'parameters', index, 'valueFrom', 'objectFieldRef'], line: null }
        : [];
    }),
    rendered: listAt(object, 'status', 'renderedResources').map(toRendered),
  };
}

export function readDetails(object: JsonObject, catalogue: Catalogue): Details {
  if (object.kind === TEMPLATE.kind) return templateDetails(object, catalogue);
  return object.kind === INSTANCE.kind ? instanceDetails(object, catalogue) : { type: 'listed' };
}
