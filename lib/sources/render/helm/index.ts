import { maskName } from '../../../model/masking/shapes';
import type { BuildStep, ManagedBy } from '../../../model/resource';
import { once } from '../../../model/util/collections';
import { asObject, isObject, type JsonObject } from '../../../model/util/json';
import { UserError } from '../../../model/util/user-error';
import { patternsOf } from '../../files/api-names';
import { noteUnproved, type Build, type Rendered } from '../build';
import { explainFailure } from '../failure';
import type { Located } from '../located';
import type { Output } from '../output';
import { ToolError, type Job } from '../tool';
import {
  capabilitiesOf,
  fileCalled,
  filesOf,
  missingIn,
  someFileHas,
  templatesOf,
  withoutPlaceholderCharts,
  type Chart,
} from './chart';
import { locatorOf } from './locate';

/** Something like `--set a.b=c`. `by` is where its value is written. */
export interface Assignment {
  flag: 'set' | 'set-string' | 'set-literal';
  text: string;
  by?: Located;
}

export interface Release {
  name: string;
  namespace?: string;
  /** The lowest first. */
  values: Located[];
  /** They beat all `values`. */
  assignments?: Assignment[];
  apiVersions?: string[];
  kubeVersion?: string;
  /** Where values are that were not read, such as `Secret team-a/values`. */
  unknown?: string[];
}

const RANDOM = /\b(?:rand[A-Z]\w+|uuidv4|now|gen[A-Z]\w+|shuffle|htpasswd|bcrypt|encryptAES)\b/;
const VARYING = '${random}';
/** Windows allows 32,767 characters for all arguments together, and Linux 128 KB for each. */
const MAX_ARGUMENT = 4096;

/** A long literal goes into a file. Helm would read any other path that stood in the key. */
function argumentOf({ flag, text }: Assignment, file: string, files: Job['files']): string {
  const [, key, value = ''] = (flag === 'set-literal' && /^([^=,]+)=(.*)$/s.exec(text)) || [];
  if (value.length <= MAX_ARGUMENT) return `--${flag}=${text}`;
  files.set(file, value);
  return `--set-file=${key}=${file}`;
}

function template(
  chart: Chart,
  release: Release,
  operatorRelease: string,
  build: Build,
  isRepeat?: true,
): Promise<Output[]> {
  const {
    name,
    namespace = 'default',
    values,
    assignments = [],
    apiVersions = [],
    kubeVersion = build.kubeVersion,
  } = release;
  const given = values.filter(({ value }) => isObject(value));
  const files = new Map([...filesOf(chart)].map(([file, content]) => [`chart/${file}`, content]));
  for (const [index, { value }] of given.entries()) files.set(`values-${index}.json`, JSON.stringify(value));
  const apis = [...apiVersions, ...capabilitiesOf(chart, operatorRelease, build)];
  const args = [
    'template',
    `--namespace=${namespace}`,
    ...given.map((_, index) => `--values=values-${index}.json`),
    ...assignments.map((own, index) => argumentOf(own, `literal-${index}`, files)),
    ...apis.map((api) => `--api-versions=${api}`),
    ...(kubeVersion ? [`--kube-version=${kubeVersion}`] : []),
    '--',
    // A name may still hold a variable, which Helm would refuse.
    name.toLowerCase().replace(/\$\{.*?\}|[^a-z\d.-]/g, 'x'),
    './chart',
  ];
  return build.run({ tool: 'helm', args, files, isRepeat });
}

/** What differs between two runs is unknown, so that it reaches no id and no finding. */
function steady(one: unknown, other: unknown): unknown {
  if (Array.isArray(one))
    return one.map((item, index) => steady(item, Array.isArray(other) ? other[index] : item));
  if (!isObject(one)) return one === other ? one : VARYING;
  return Object.fromEntries(
    Object.entries(one).map(([key, item]) => [key, steady(item, asObject(other)[key])]),
  );
}

function identityOf({ value: { kind, metadata } }: Output): string {
  return JSON.stringify([kind, asObject(metadata).namespace, asObject(metadata).name]);
}

async function outputsOf(chart: Chart, release: Release, build: Build): Promise<Output[]> {
  const { from, target } = build.releases;
  const { anyPart } = patternsOf(build.operators[0].catalogue);
  async function under(operatorRelease: string): Promise<Output[]> {
    const first = await template(chart, release, operatorRelease, build);
    if (!first.some(({ text }) => anyPart.test(text)) || !someFileHas(chart, RANDOM)) return first;
    const second = await template(chart, release, operatorRelease, build, true);
    return first.map((own, index) => ({
      ...own,
      value: steady(own.value, second[index]?.value) as JsonObject,
    }));
  }
  const outputs = await under(target);
  if (!from || capabilitiesOf(chart, from, build).length === 0) return outputs;
  // What a test of `.Capabilities` drops under the target is deployed today, and Helm would delete it.
  const kept = new Set(outputs.map(identityOf));
  const today = await under(from).catch((error: unknown) => {
    if (error instanceof ToolError) return [];
    throw error;
  });
  return [...outputs, ...today.filter((own) => !kept.has(identityOf(own)))];
}

/** What `helm template` gives. Null where it fails for want of something that was not read, and that is noted. */
export async function renderChart(chart: Chart, release: Release, build: Build): Promise<Rendered[] | null> {
  const { values, assignments = [], unknown = [], namespace } = release;
  const given = [...assignments.flatMap(({ by }) => by ?? []), ...values.toReversed()];
  const concernsOperators = once(() =>
    build.operators.some(({ catalogue }) => {
      const { anyPart } = patternsOf(catalogue);
      return someFileHas(chart, anyPart) || anyPart.test(JSON.stringify(given.map(({ value }) => value)));
    }),
  );
  const name = maskName(String(chart.manifest.name));
  for (const address of concernsOperators() ? unknown : [])
    build.unread.push({
      address,
      what: `values for the chart ${name}`,
      advice:
        'It is not in Git, or it is secret. The chart was rendered without it, so check the cluster too.',
    });

  if (unknown.length > 0 && concernsOperators()) {
    const files = [...templatesOf(chart), ...given.map((own) => own.placeOf([]).file)];
    const cause = `The chart takes values from ${unknown.join(' and ')}, which was not read. Change it by hand.`;
    noteUnproved(build, [...files, ...chart.files.values()], cause);
  }

  let outputs: Output[];
  try {
    outputs = withoutPlaceholderCharts(await outputsOf(chart, release, build), [chart], build);
  } catch (error) {
    if (!(error instanceof ToolError)) throw error;
    const missing = missingIn(chart);
    for (const { note } of missing) note(build, undefined);
    if (missing.length + unknown.length > 0 && !concernsOperators()) return null;
    const { message } = explainFailure(error, (called) => fileCalled(chart, called), [
      ...chart.files.values(),
      ...templatesOf(chart),
    ]);
    if (unknown.length === 0 || !/execution error|nil pointer/.test(error.stderr))
      throw new UserError(
        missing.length > 0 ? `${message}. It may need a dependency that was not read` : message,
      );
    for (const address of unknown)
      build.unread.push({ address, what: `all of the chart ${name}, which fails without it` });
    return null;
  }
  const locate = locatorOf(chart, given);
  const managedBy: ManagedBy[] = [{ tool: 'helm', group: '', kind: 'Helm chart', namespace: null, name }];
  const file = chart.files.get('Chart.yaml')?.name;
  const builtThrough = (): BuildStep[] => (file ? [{ what: `Helm chart ${name}`, file, line: 1 }] : []);
  let called = '';
  return outputs.map(({ value, text }) => {
    const own = (called = /^# Source: (.+)$/m.exec(text)?.[1] ?? called);
    const located = once(() => locate(value, fileCalled(chart, own)));
    return {
      value,
      managedBy,
      builtThrough,
      defaultNamespace: namespace,
      placeOf: (...field) => located().placeOf(...field),
    };
  });
}
