import { valuesAt } from '../../../model/util/field-path';
import { asObject, type JsonObject } from '../../../model/util/json';
import { UserError } from '../../../model/util/user-error';
import { describeName, nameOf, noteFailure, type Build, type ObjectName, type Rendered } from '../build';
import { withoutOrigin, type Built } from '../kustomize';
import { at, itemsAt, type Located } from '../located';
import { parseOutput } from '../output';
import { envsubst, type Lookup } from './envsubst';
import { settingsOf } from './settings';
import { referenceOf } from './sources';

const EXEMPTION = 'kustomize.toolkit.fluxcd.io/substitute';

interface Variables {
  /** Null for one whose value is secret. */
  known: Map<string, Located | null>;
  /** Whether the cluster may have more. */
  isOpen: boolean;
}

export function variableSourcesOf(kustomization: Rendered): ObjectName[] {
  return itemsAt(kustomization, 'spec', 'postBuild', 'substituteFrom').map(({ value }) =>
    referenceOf(value, kustomization),
  );
}

function variablesOf(kustomization: Rendered, build: Build): Variables {
  const variables: Variables = { known: new Map(), isOpen: false };
  const entries = itemsAt(kustomization, 'spec', 'postBuild', 'substituteFrom');
  for (const entry of entries) {
    const wanted = referenceOf(entry.value, kustomization);
    const settings = settingsOf(wanted, build);
    for (const [name, value] of settings ?? []) variables.known.set(name, value);
    if (settings) continue;
    variables.isOpen = true;
    build.notices.push(
      `${describeName(wanted)} is not in Git, so the variables that it may set are unknown.`,
    );
  }
  const inline = at(kustomization, 'spec', 'postBuild', 'substitute');
  for (const name of Object.keys(asObject(inline.value))) variables.known.set(name, at(inline, name));
  return variables;
}

function isExempt({ metadata }: JsonObject): boolean {
  return ['labels', 'annotations'].some((key) => valuesAt(metadata, [key, EXEMPTION])[0] === 'disabled');
}

function substituted(object: Built, { known, isOpen }: Variables): Rendered {
  const lookup: Lookup = (name) => {
    const own = known.get(name);
    if (own) return [own.value].join().replaceAll('\n', '');
    return own === null || isOpen ? null : undefined;
  };
  const [output] = parseOutput(envsubst(object.text, lookup), "Flux's substitution");
  if (!output) throw new UserError('Its variables leave nothing of it');
  return {
    ...object,
    value: withoutOrigin(output.value).value,
    placeOf(field, part) {
      const [before] = part?.isKey ? [] : valuesAt(object.value, field);
      // Of an apiVersion, it is the version that one would change.
      const text =
        typeof before === 'string' && !part?.within ? before.replace(/^[^{]*\/|^\$\{\w+\}\//, '') : '';
      const variable = [...text.matchAll(/\$\{(\w+)/g)]
        .map(([, name = '']) => known.get(name))
        .findLast(Boolean);
      return variable ? variable.placeOf([]) : object.placeOf(field, part);
    },
  };
}

/** A Kustomization's `postBuild`. */
export function substitute(objects: Built[], kustomization: Rendered, build: Build): Rendered[] {
  const variables = variablesOf(kustomization, build);
  const isAlways = at(kustomization, 'spec', 'postBuild', 'substituteStrategy').value === 'Always';
  if (variables.known.size === 0 && !isAlways) return objects;
  return objects.map((object) => {
    if (!/\$[${]/.test(object.text) || isExempt(object.value)) return object;
    try {
      return substituted(object, variables);
    } catch (error) {
      noteFailure(build, object.placeOf([]), error, `${describeName(nameOf(object))} kept its variables.`);
      return object;
    }
  });
}
