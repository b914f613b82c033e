import { describeManagedBy, displayName } from '../../model/names';
import type { Action, Step } from '../../model/plan';
import { groupBy, uniqueBy } from '../../model/util/collections';
import { describeLoss, describeWhen, listAll } from '../words/plan';
import type { Block } from './types';

const RESOURCES_SHOWN = 10;

const ROUTINE: Action[] = ['backup', 'snapshot', 'apply-crds', 'upgrade', 'wait', 'verify'];

export type Steps = [Step, ...Step[]];

export interface Style {
  isVerbose: boolean;
  /** What is said once for every release. */
  routine: string[];
}

export function isRoutine({ action, operator }: Step): boolean {
  return ROUTINE.includes(action) && operator === undefined;
}

function sentenceOf({ sentence }: Step, { isVerbose }: Style): string | undefined {
  return isVerbose ? undefined : sentence;
}

/** Like changes are one, whatever their kind and whoever manages them. Other advice keeps them apart. */
function keyOf(step: Step, style: Style): string | Step {
  const { action, title, details, window, newForm, task } = step;
  // A move's first detail names the version that it leaves.
  if (action === 'move-version') return JSON.stringify([details.slice(1), window, newForm]);
  if (action !== 'fix' || !task) return step;
  return sentenceOf(step, style) ?? JSON.stringify([title, details, window]);
}

/** The steps that share a checkbox, in order. Nothing moves past a step of another sort. */
export function groupSteps(steps: Step[], style: Style): Steps[] {
  const sortOf = (step: Step): unknown =>
    isRoutine(step) ? 'routine' : keyOf(step, style) === step ? step : 'change';
  const runs: Steps[] = [];
  for (const step of steps) {
    const run = runs.at(-1);
    if (run && sortOf(run[0]) === sortOf(step)) run.push(step);
    else runs.push([step]);
  }
  return runs.flatMap((run) =>
    isRoutine(run[0]) ? [run] : [...groupBy(run, (step) => keyOf(step, style)).values()],
  );
}

export function titleOf(steps: Steps, style: Style): string {
  const [{ title, replacement, action }] = steps;
  if (isRoutine(steps[0]))
    return listAll(
      steps.map((step, index) =>
        index > 0 ? step.title.replace(/^./, (first) => first.toLowerCase()) : step.title,
      ),
    );
  if (action !== 'move-version' || steps.every((step) => step.title === title))
    return sentenceOf(steps[0], style) ?? title;
  const kinds = new Set(steps.flatMap(({ resources }) => resources.map(({ kind }) => kind)));
  const versions = new Set(steps.flatMap((step) => step.replacement?.from ?? []));
  return `Move ${listAll([...kinds])} from ${listAll([...versions])} to ${replacement?.version}`;
}

function textOf(steps: Step[], style: Style): Block[] {
  const { isVerbose, routine } = style;
  const causes = steps.flatMap(({ replacement, details }) => (replacement ? details.slice(0, 1) : []));
  const paragraphs = steps
    .filter((step) => !sentenceOf(step, style))
    .flatMap((step) => [
      ...step.details.filter((detail) => !routine.includes(detail)),
      ...describeWhen(step),
      ...(step.reach ? [describeLoss(step.reach)] : []),
      ...(isVerbose ? (step.background ?? []) : []),
    ]);
  const text = [...new Set([...causes, ...paragraphs])].join(' ').trim();
  return text ? [{ type: 'text', text }] : [];
}

function resourcesOf(steps: Steps, { isVerbose }: Style): Block[] {
  const byManager = groupBy(steps, ({ producer }) => producer && describeManagedBy(producer));
  return [...byManager].flatMap(([managedBy, own]): Block[] => {
    const all = uniqueBy(
      own.flatMap(({ resources }) => resources),
      ({ id }) => id,
    );
    const isInTitle = all.every(
      (resource) => !resource.location && steps[0].title.includes(displayName(resource)),
    );
    if (all.length === 0 || (isInTitle && !managedBy)) return [];
    const resources = isVerbose ? all : all.slice(0, RESOURCES_SHOWN);
    return [{ type: 'resources', managedBy, resources, more: all.length - resources.length }];
  });
}

function commandsOf(steps: Step[]): Block[] {
  return [...new Set(steps.flatMap(({ commands }) => commands))].map((text) => ({ type: 'command', text }));
}

/** Commands that follow each other become one, which stops at the first that fails. What a person does parts them. */
export function routineBlocks(steps: Step[], style: Style): Block[] {
  const runs: Steps[] = [];
  const isAutomatic = ({ commands }: Step): boolean => commands.length === 1;
  for (const step of steps) {
    const run = runs.at(-1);
    if (run && isAutomatic(run[0]) && isAutomatic(step)) run.push(step);
    else runs.push([step]);
  }
  const hasCommands = steps.some(({ commands }) => commands.length > 0);
  return runs.flatMap((run): Block[] => {
    const text = textOf(run, style);
    if (isAutomatic(run[0]))
      return [...text, { type: 'command', text: run.flatMap(({ commands }) => commands).join(' &&\n') }];
    const byHand: Block[] =
      hasCommands && runs.length > 1 ? [{ type: 'text', text: `${run[0].title}.` }] : [];
    return [...byHand, ...text, ...commandsOf(run)];
  });
}

export function blocksOf(steps: Steps, style: Style): Block[] {
  if (isRoutine(steps[0])) return routineBlocks(steps, style);
  const [{ newForm, resources }] = steps;
  const isExample =
    resources[0] &&
    newForm?.some((line) => line.startsWith('spec:')) &&
    steps.flatMap((step) => step.resources).length > 1;
  const form = [
    ...(isExample && resources[0] ? [`# For ${displayName(resources[0])}`] : []),
    ...(newForm ?? []),
  ];
  return [
    ...textOf(steps, style),
    ...resourcesOf(steps, style),
    ...(form.length > 0 ? [{ type: 'yaml', text: form.join('\n') } as const] : []),
    ...commandsOf(steps),
  ];
}
