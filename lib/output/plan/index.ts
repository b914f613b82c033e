import type { Plan } from '../../model/plan';
import { groupBy } from '../../model/util/collections';
import { describeWaiver } from '../words/gate';
import { describeRead } from '../words/summary';
import { overviewOf } from './overview';
import { layOut } from './sections';
import { sharingEdits, withSamePlan } from './shared-steps';
import type { Outline, Section } from './types';

export function outlinesOf(plan: Plan, isVerbose: boolean): Outline[] {
  const rewordFor = sharingEdits(plan.sources);
  return withSamePlan(plan.sources).map((sources) => {
    const [source] = sources;
    // Position by position, so that each environment's pin is named where the first one's is.
    const routine = [
      ...new Set(source.routine.flatMap((_, index) => sources.flatMap((own) => own.routine[index] ?? []))),
    ];
    const layout = layOut({ ...source, routine }, isVerbose, rewordFor(sources));
    const names = sources.map(({ name }) => name).join(', ');
    return {
      title: `${names}: ASO ${source.installed ? `${source.installed} ` : ''}to ${source.target}`,
      overview: overviewOf(sources, plan, layout),
      sections: layout.sections,
    };
  });
}

/** Each line once, with the sources that it holds for unless that is all of them. */
function saidOnce(lines: { source: string; text: string }[], { sources }: Plan): Section['notes'] {
  return [...groupBy(lines, ({ text }) => text)].map(([text, own]) => {
    const names = [...new Set(own.map(({ source }) => source))];
    return { text: names.length < sources.length ? `${names.join(', ')}: ${text}` : text };
  });
}

/** What follows the plans of all sources. */
export function appendixOf(plan: Plan, isVerbose: boolean): Section[] {
  const { sources, gaps, waivers, announcements } = plan;
  const unchecked = [
    ...groupBy(gaps, ({ source, message }) => JSON.stringify([source, message])).values(),
  ].map((own) => ({
    source: own[0].source,
    text: `${own.map(({ subject }) => subject).join(', ')} – ${own[0].message}`,
  }));
  const read = sources.flatMap(({ name, read: own, notices }) =>
    [`${describeRead(own)}.`, ...notices].map((text) => ({ source: name, text })),
  );
  const waived = 'A waiver changes the verdict alone: what it covers still breaks, and keeps its steps.';
  const parts: [string, Section['notes']][] = [
    ['Not checked', saidOnce(unchecked, plan)],
    ['Waivers', waivers.length > 0 ? [waived, ...waivers.map(describeWaiver)].map((text) => ({ text })) : []],
    ['What was read', saidOnce(read, plan)],
    [
      'Announced, with no date',
      isVerbose ? announcements.map(({ summary, link }) => ({ text: summary, link })) : [],
    ],
  ];
  return parts.flatMap(([title, notes]) =>
    notes.length > 0 ? { title, isRequired: false, notes, tasks: [] } : [],
  );
}
