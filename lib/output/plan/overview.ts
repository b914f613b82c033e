import { namespaceOf } from '../../model/names';
import type { Plan, PlannedUpgrade, SourcePlan, Step } from '../../model/plan';
import { groupBy } from '../../model/util/collections';
import { listSome } from '../../model/util/words';
import { dayOf, describeReachable, describeStop, describeWayBack, listAll } from '../words/plan';
import { meaningOf } from '../words/summary';
import { isQuiet, type Layout } from './sections';
import { isRoutine } from './tasks';
import type { Overview } from './types';

const SHOWN = 3;
const ADMIN = 'ASO admin';

/** `steps 3, 9`, or with `isRange`, `steps 3–9`. */
function stepsNamed(steps: Step[], { labels }: Layout, isRange = false): string {
  const own = [...new Set(steps.flatMap((step) => labels.get(step) ?? []))].sort(
    (left, right) => Number(left) - Number(right),
  );
  if (own.length === 1) return `step ${own[0]}`;
  return `steps ${isRange ? `${own[0]}–${own.at(-1)}` : listSome(own, SHOWN * 2)}`;
}

/** Whoever keeps a manifest changes it. Commands are for whoever runs ASO. */
function whoOf(steps: Step[]): string {
  const work = steps.filter((step) => !isRoutine(step));
  const needsAdmin =
    work.length === 0 ||
    work.some(({ commands, resources }) => commands.length > 0 || resources.length === 0);
  const namespaces = [...new Set(work.flatMap(({ resources }) => resources.map(namespaceOf)))];
  const teams = namespaces.length > 0 ? [`owners of ${listSome(namespaces, SHOWN)}`] : [];
  return [...(needsAdmin ? [ADMIN] : []), ...teams].join('; ');
}

function tasksOf(steps: Step[]): string {
  return listSome([...new Set(steps.flatMap(({ task }) => task ?? []))], SHOWN + 1);
}

function upgradeRow(hop: PlannedUpgrade, source: SourcePlan, layout: Layout): Overview['rows'][number] {
  const { to, steps, forcedBy } = hop;
  const at = steps.findIndex(({ action }) => action === 'upgrade');
  const [before, after] = [tasksOf(steps.slice(0, at)), tasksOf(steps.slice(at))];
  const work = [
    before && `First ${before}.`,
    after && `Once it runs, ${after}.`,
    forcedBy.length > 0 && `${describeStop(hop)}: ${listSome(forcedBy, 1)}`,
  ];
  return {
    release: `${to}${forcedBy.length > 0 ? ', required stop' : ''} (${stepsNamed(steps, layout, true)})`,
    work: work.filter(Boolean).join(' '),
    who: whoOf(steps),
    wayBack: describeWayBack(hop, source),
  };
}

function rowsOf(source: SourcePlan, layout: Layout): Overview['rows'] {
  const { first, hops, others } = source;
  const row = (name: string, steps: Step[], work: string, wayBack = ''): Overview['rows'] =>
    steps.length > 0
      ? [{ release: `${name} (${stepsNamed(steps, layout, true)})`, work, who: whoOf(steps), wayBack }]
      : [];
  const now = first.filter(({ operator }) => !operator);
  return [
    ...row('Now', now, `${tasksOf(now).replace(/^./, (letter) => letter.toUpperCase())}.`),
    ...hops.filter((hop) => !isQuiet(hop)).map((hop) => upgradeRow(hop, source, layout)),
    ...others.flatMap(({ operator, title, target, steps }) => {
      const fixes = first.filter((step) => step.operator === operator);
      const work = fixes.length > 0 ? `First ${tasksOf(fixes)}.` : 'Only upgrade it.';
      return row(`${title} ${target}`, [...fixes, ...steps], work, steps.length > 0 ? 'Ask its vendor' : '');
    }),
  ];
}

function describeQuiet(source: SourcePlan): string {
  const { hops } = source;
  const quiet = hops.filter(isQuiet);
  if (quiet.length === 0) return '';
  const releases = listAll(quiet.map(({ to }) => to));
  const waysBack = [...groupBy(quiet, (hop) => describeWayBack(hop, source))].map(
    ([way, own]) =>
      `${way.toLowerCase()}${own.length < quiet.length ? ` (${own.map(({ to }) => to).join(', ')})` : ''}`,
  );
  const still =
    hops.length > 1 ? `, but install ${quiet.length > 1 ? 'each' : 'it'}: upgrade one minor at a time` : '';
  return `Nothing more must change for ${releases}${still}. Way back: ${waysBack.join('; ')}.`;
}

function summaryOf(sources: [SourcePlan, ...SourcePlan[]], { gaps, waivers }: Plan): string {
  const [{ verdict, read, readAt, reachable, hops, first }] = sources;
  const unchecked = new Set(
    gaps.filter((gap) => sources.some(({ name }) => name === gap.source)).map(({ subject }) => subject),
  );
  const hasWaived = waivers.some(({ state, url }) => state === 'active' && !url);
  return [
    `${verdict.toUpperCase()}, as read on ${dayOf(readAt)}.`,
    meaningOf(verdict, hasWaived, read.resources, sources),
    `Newest release reachable today: ${describeReachable(reachable, unchecked.size)}.`,
    hops.length + first.length === 0 && 'ASO has no step to take.',
    unchecked.size > 0 && `There may be more: see "Not checked".`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function overviewOf(sources: [SourcePlan, ...SourcePlan[]], plan: Plan, layout: Layout): Overview {
  const [source] = sources;
  const dangers = [...layout.labels.keys()].flatMap((step) =>
    (step.dangers ?? []).map((danger) => ({ danger, step })),
  );
  return {
    summary: summaryOf(sources, plan),
    rows: rowsOf(source, layout),
    otherReleases: describeQuiet(source),
    dangers: [...groupBy(dangers, ({ danger }) => danger)].map(
      ([danger, own]) =>
        `${danger.slice(0, -1)} (see ${stepsNamed(
          own.map(({ step }) => step),
          layout,
        )}).`,
    ),
  };
}
