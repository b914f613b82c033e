import type { InstanceDetails, KeyRead, TemplateDetails } from './details';
import { EACH } from './go-template/scope';
import { hasPath } from './parameter-keys';

/** What one instance gives a template. */
export interface Input extends Pick<InstanceDetails, 'parameters'> {
  name: string;
  labels: string[];
}

interface Presence {
  state: 'present' | 'absent' | 'unknown';
  why: string;
}

export interface MissingKey {
  isCertain: boolean;
  why: string;
}

const PRESENT: Presence = { state: 'present', why: '' };
const absent = (why: string): Presence => ({ state: 'absent', why });
const unknown = (why: string): Presence => ({ state: 'unknown', why });

function inParameters([name, ...rest]: string[], template: TemplateDetails, input: Input | null): Presence {
  if (name === undefined) return PRESENT;
  if (name === EACH) return unknown('Not every parameter may have that key');
  const declared = template.parameters.find((parameter) => parameter.name === name);
  if (!declared) return absent('The Template declares no such parameter');
  if (rest.length === 0) return PRESENT;

  const override = input?.parameters.find((parameter) => parameter.name === name);
  if (!override && declared.isRequired) return unknown('The value is up to each instance');
  const { keys } = override ?? declared;
  const whose = override ? `The value that ${input?.name} gives` : "The parameter's default";
  if (keys === null) return unknown(`${whose} cannot be seen`);
  if (hasPath(keys, rest)) return PRESENT;
  return rest.includes(EACH)
    ? unknown(`${whose} may have an item without that key`)
    : absent(`${whose} lacks that key`);
}

function presenceOf([top, ...rest]: string[], template: TemplateDetails, input: Input | null): Presence {
  if (top === undefined) return PRESENT;
  if (top === 'parameters') return inParameters(rest, template, input);
  const [field = 'name', label] = rest;
  if (top !== 'instance' || !['name', 'namespace', 'labels'].includes(field))
    return unknown('It is not among the keys that the operator is known to provide');
  if (field !== 'labels' || label === undefined) return PRESENT;
  if (!input) return unknown('An instance may lack that label');
  return input.labels.includes(label) ? PRESENT : absent(`${input.name} has no such label`);
}

/** Null where the key is there for each instance or, with none, for one that overrides nothing. */
export function missingKey(read: KeyRead, template: TemplateDetails, inputs: Input[]): MissingKey | null {
  const { path, guarded, isSure } = read;
  if (!path) return { isCertain: false, why: 'What it is read from could not be followed' };
  const outcomes = (inputs.length > 0 ? inputs : [null])
    // Where the guard's own key is absent, the branch is not taken.
    .filter((input) => presenceOf(path.slice(0, guarded), template, input).state !== 'absent')
    .map((input) => presenceOf(path, template, input));
  const worst =
    outcomes.find(({ state }) => state === 'absent') ?? outcomes.find(({ state }) => state === 'unknown');
  return worst ? { isCertain: isSure && worst.state === 'absent', why: worst.why } : null;
}
