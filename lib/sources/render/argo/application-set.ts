import { asObject, isObject, type JsonObject } from '../../../model/util/json';
import { describeName, nameOf, noteFailure, type Deployer, type Rendered } from '../build';
import { at, itemsAt, orThrow, parseString, type Located } from '../located';
import { fill } from './fill';
import { generate, settingsOf, type Generation } from './generators';
import { isZero, madeFrom, overlay } from './overlay';
import { scalarText } from './scalar';
import { noteUnknown, UNKNOWN } from './unknown';

/** A generator's template has to spell out required fields, and leaves them empty to keep the set's own. */
function withoutZeros(value: unknown): JsonObject {
  return Object.fromEntries(
    Object.entries(asObject(value)).flatMap(([key, own]) =>
      isZero(own) ? [] : [[key, isObject(own) ? withoutZeros(own) : own]],
    ),
  );
}

/** A patch that cannot be rendered changes nothing that is deployed, if it names only such fields. */
function isHarmless(patch: unknown): boolean {
  return /syncPolicy|labels|annotations/.test(String(patch)) && !/source|destination/.test(String(patch));
}

function asApplication(filled: Located, set: Rendered): Rendered {
  const metadata = asObject(at(filled, 'metadata').value);
  // The name is also that of the Helm release, so it has to be a valid one.
  const name = scalarText(metadata.name).replaceAll(UNKNOWN, 'generated');
  const value = {
    apiVersion: set.value.apiVersion,
    kind: 'Application',
    metadata: { ...metadata, name, namespace: nameOf(set).namespace ?? undefined },
    spec: at(filled, 'spec').value,
  };
  return { value, placeOf: filled.placeOf, managedBy: [] };
}

async function applicationsOf(generator: Located, set: Rendered, how: Generation): Promise<Rendered[]> {
  const own = at(settingsOf(generator)[1], 'template');
  const template = overlay(at(set, 'spec', 'template'), { ...own, value: withoutZeros(own.value) });
  const sets = await generate(generator, how);
  const written = at(set, 'spec', 'templatePatch');
  const [filled, patches] = await Promise.all([fill(template, sets, how), fill(written, sets, how)]);
  return filled.flatMap((application, index) => {
    const patch = patches[index] ?? madeFrom(written, '');
    if (patch.value !== UNKNOWN)
      return asApplication(orThrow(parseString(patch)).reduce(overlay, application), set);
    return isHarmless(written.value)
      ? asApplication(application, set)
      : (noteUnknown(nameOf(set), how.build) ?? []);
  });
}

export const applicationSet: Deployer = {
  async render(set, build) {
    const name = describeName(nameOf(set));
    const isGo = at(set, 'spec', 'goTemplate').value === true;
    const applications: Rendered[] = [];
    for (const generator of itemsAt(set, 'spec', 'generators')) {
      try {
        applications.push(
          ...(await applicationsOf(generator, set, { isGo, build, what: `what ${name} generates` })),
        );
      } catch (error) {
        noteFailure(build, generator.placeOf([]), error, `${name} was not checked.`);
      }
    }
    const isWhole = build.gaps.length + build.unread.length === 0;
    if (isWhole && applications.length === 0) build.notices.push(`${name} generates no Application.`);
    return isWhole ? applications : { some: applications };
  },
};
