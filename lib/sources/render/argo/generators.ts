import { maskName } from '../../../model/masking/shapes';
import { asObject } from '../../../model/util/json';
import { UserError } from '../../../model/util/user-error';
import { textsOf } from '../kustomize/stage';
import { at, holdsObject, itemsAt, orThrow, parseString, type Located } from '../located';
import { fill, type Templating } from './fill';
import { generateFromGit } from './git-generator';
import { madeFrom, overlay } from './overlay';
import { flatten, isSelected, type Parameters } from './parameters';
import { holdsUnknown, UNKNOWN } from './unknown';

const MAX_APPLICATIONS = 5000;
const CLUSTER = { name: UNKNOWN, nameNormalized: UNKNOWN, server: UNKNOWN, project: UNKNOWN };

export interface Generation extends Templating {
  /** What is missed where a repository is not read. */
  what: string;
}

/** The block of its type, such as `list`. */
export function settingsOf(generator: Located): [type: string, settings: Located] {
  const type = Object.keys(asObject(generator.value)).find((key) => key !== 'selector') ?? '';
  return [type, at(generator, type)];
}

function withinLimit(count: number): void {
  if (count > MAX_APPLICATIONS)
    throw new UserError(`It generates more than the limit of ${MAX_APPLICATIONS} Applications`);
}

function joined(low: Parameters, high: Parameters): Parameters {
  return { ...overlay(low, high), isOpen: low.isOpen || high.isOpen };
}

/** One set, which stands for all that the generator may give. */
function unknownSets(settings: Located, known = {}): Parameters[] {
  return [{ ...madeFrom(settings, known), isOpen: true }];
}

function fromList(settings: Located): Parameters[] {
  const text = at(settings, 'elementsYaml');
  const more =
    text.value === UNKNOWN ? unknownSets(text) : orThrow(parseString(text)).flatMap((own) => itemsAt(own));
  return [...itemsAt(settings, 'elements'), ...more].filter(holdsObject);
}

/** A generator's `values` are templates too, of its other parameters. */
async function withValues(sets: Parameters[], settings: Located, how: Generation): Promise<Parameters[]> {
  const { values } = asObject(settings.value);
  if (!values) return sets;
  const filled = await fill({ ...settings, value: { values } }, sets, how);
  return sets.map((own, index) => joined(own, filled[index] as Parameters));
}

/** Its `values` may name parameters that it has yet to generate, so they wait for those. */
function withoutValues(generator: Located): Located {
  const [type, { value }] = settingsOf(generator);
  const rest = { ...asObject(value), values: undefined, template: undefined };
  return { ...generator, value: { ...asObject(generator.value), [type]: rest } };
}

function refuseClash(left: Parameters, right: Parameters): void {
  for (const [key, { value }] of flatten(left)) {
    const other = flatten(right).get(key);
    if (other && other.value !== value && !holdsUnknown([value, other.value]))
      throw new UserError(
        `Both generators of its matrix set ${maskName(key)}, which Argo CD refuses without goTemplate`,
      );
  }
}

async function fromMatrix(settings: Located, how: Generation): Promise<Parameters[]> {
  const [first, second, ...more] = itemsAt(settings, 'generators');
  if (!first || !second || more.length > 0) throw new UserError('A matrix takes exactly two generators');
  const lefts = await generate(first, how);
  const seconds = await fill(withoutValues(second), lefts, how);
  const sets: Parameters[] = [];
  for (const [index, left] of lefts.entries()) {
    for (const right of await generate(overlay(second, seconds[index] as Located), how, left)) {
      if (!how.isGo) refuseClash(left, right);
      withinLimit(sets.push(joined(right, left)));
    }
  }
  return sets;
}

async function fromMerge(settings: Located, how: Generation): Promise<Parameters[]> {
  const all: Parameters[][] = [];
  for (const generator of itemsAt(settings, 'generators')) all.push(await generate(generator, how));
  // What is not known may override any key.
  if (all.flat().some(({ isOpen }) => isOpen)) return unknownSets(settings);
  const keys = textsOf(at(settings, 'mergeKeys').value);
  const keyOf = (own: Parameters): string => JSON.stringify(keys.map((key) => flatten(own).get(key)?.value));
  const [bases = [], ...overrides] = all;
  return bases.map((base) =>
    overrides
      .flat()
      .filter((own) => keyOf(own) === keyOf(base))
      .reduce(joined, base),
  );
}

async function unselected(generator: Located, how: Generation, outer?: Parameters): Promise<Parameters[]> {
  const [type, settings] = settingsOf(generator);
  if (type === 'list') return fromList(settings);
  if (type === 'matrix') return fromMatrix(settings, how);
  if (type === 'merge') return fromMerge(settings, how);
  const sets =
    type === 'git' && !holdsUnknown(withoutValues(generator).value)
      ? ((await generateFromGit(settings, how.isGo, how.what, how.build)) ?? [])
      : unknownSets(settings, type === 'clusters' ? CLUSTER : {});
  if (!outer || !at(settings, 'values').value) return withValues(sets, settings, how);
  return withValues(
    sets.map((own) => joined(outer, own)),
    settings,
    how,
  );
}

/** The parameters of each Application. `outer` are those of the first generator of a matrix. */
export async function generate(
  generator: Located,
  how: Generation,
  outer?: Parameters,
): Promise<Parameters[]> {
  const sets = await unselected(generator, how, outer);
  withinLimit(sets.length);
  return sets.filter((own) => isSelected(own, at(generator, 'selector').value));
}
