import { withoutErrata } from '../../engine/finding-words';
import type { PlannedUpgrade, SourcePlan, Step } from '../../model/plan';
import { describeStop, explainWayBack, listAll } from '../words/plan';
import { blocksOf, groupSteps, isRoutine, routineBlocks, titleOf, type Steps, type Style } from './tasks';
import type { Section, Task } from './types';

/** A release with nothing to do but to install it. */
export function isQuiet({ steps, forcedBy }: PlannedUpgrade): boolean {
  return forcedBy.length === 0 && steps.every(isRoutine);
}

export interface Layout {
  sections: Section[];
  /** The label of each step's checkbox. */
  labels: Map<Step, string>;
}

/** Lets a change that several environments share be said once. */
export type Reword = (steps: Steps, task: Task) => Task;

export function layOut(source: SourcePlan, isVerbose: boolean, reword: Reword): Layout {
  const { first, hops, others, rollbacks, recovery, routine } = source;
  const style: Style = { isVerbose, routine };
  const labels = new Map<Step, string>();
  const counts = new Map<string, number>();
  function labelFor(steps: Step[], prefix = ''): string {
    counts.set(prefix, (counts.get(prefix) ?? 0) + 1);
    const label = `${prefix}${counts.get(prefix)}`;
    for (const step of steps) labels.set(step, label);
    return label;
  }
  const tasksOf = (steps: Step[], prefix?: string): Task[] =>
    groupSteps(steps, style).map((own) =>
      reword(own, {
        label: labelFor(own, prefix),
        title: titleOf(own, style),
        deletes: own[0].action === 'delete' || own[0].action === 'reset',
        blocks: blocksOf(own, style),
      }),
    );
  const section = (title: string, tasks: Task[], notes: string[] = []): Section[] =>
    tasks.length > 0 ? [{ title, isRequired: false, notes: notes.map((text) => ({ text })), tasks }] : [];
  const notesOf = (hop: PlannedUpgrade, prefix = ''): Section['notes'] =>
    hop.notes.flatMap(({ summary, link, check }): Section['notes'] => {
      const text = withoutErrata(isVerbose ? summary : (check ?? ''));
      if (!text) return [];
      return [isVerbose ? { text, link } : { text: `${prefix}${text}` }];
    });

  function upgradeSection(hop: PlannedUpgrade): Section {
    const { from, to, forcedBy, steps } = hop;
    // The overview has both in short.
    const facts = [
      ...forcedBy.map((reason) => `${describeStop(hop)}: ${reason}`),
      explainWayBack(hop, source),
    ];
    return {
      title: `${from ? `${from} to` : 'To'} ${to}`,
      isRequired: forcedBy.length > 0,
      notes: [...(isVerbose ? facts.map((text) => ({ text })) : []), ...notesOf(hop)],
      tasks: tasksOf(steps),
    };
  }

  function foldedSection(run: PlannedUpgrade[]): Section {
    const releases = run.map(({ to }) => to);
    const task: Task = {
      label: labelFor(run.flatMap(({ steps }) => steps)),
      title: `Install ${listAll(releases)}, one at a time`,
      deletes: false,
      blocks: run.flatMap(({ steps }) => routineBlocks(steps, style)),
    };
    const title = `${run[0]?.from} to ${releases.at(-1)}`;
    return {
      title,
      isRequired: false,
      notes: run.flatMap((hop) => notesOf(hop, `${hop.to}: `)),
      tasks: [task],
    };
  }

  const runs: [PlannedUpgrade, ...PlannedUpgrade[]][] = [];
  for (const hop of hops) {
    const run = runs.at(-1);
    if (run && !isVerbose && isQuiet(run[0]) && isQuiet(hop)) run.push(hop);
    else runs.push([hop]);
  }
  const safer = 'Fixing the new release is safer than going back.';
  const sections = [
    ...section('Now', tasksOf(first.filter(({ operator }) => !operator))),
    ...(routine.length > 0
      ? [
          {
            title: 'For every release',
            isRequired: false,
            notes: routine.map((text) => ({ text })),
            tasks: [],
          },
        ]
      : []),
    ...runs.map((run) => (run.length > 1 ? foldedSection(run) : upgradeSection(run[0]))),
    ...others.flatMap(({ operator, title, installed, target, steps }) =>
      section(
        steps.length > 0 ? `${title} ${installed ? `${installed} ` : ''}to ${target}` : title,
        tasksOf([...first.filter((step) => step.operator === operator), ...steps]),
      ),
    ),
    ...section('If a step fails', tasksOf(rollbacks, 'U')),
    ...section('If an upgrade fails: back from the backup', tasksOf(recovery, 'B'), [safer]),
  ];
  return { sections, labels };
}
