import { asObject } from '../../../model/util/json';
import { isVariable } from '../../../model/util/variables';
import type { Build, ObjectName } from '../build';
import { at, type Located } from '../located';

/** The keys of a ConfigMap or a Secret. A value is null where it is secret or encrypted. Undefined if Git lacks the object. */
export function settingsOf(wanted: ObjectName, build: Build): Map<string, Located | null> | undefined {
  const object = build.find(wanted);
  if (!object) return undefined;
  const { data, stringData } = object.value;
  return new Map(
    Object.entries({ ...asObject(data), ...asObject(stringData) }).map(([key, value]) => {
      const isSecret = wanted.kind === 'Secret' || (isVariable(value) && String(value).startsWith('ENC['));
      return [key, isSecret ? null : at(object, 'data', key)];
    }),
  );
}
