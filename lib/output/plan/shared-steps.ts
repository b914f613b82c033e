import type { SourcePlan, Step } from '../../model/plan';
import { isAfter } from '../../model/release';
import { groupBy } from '../../model/util/collections';
import { listAll } from '../words/plan';
import type { Reword } from './sections';
import { isRoutine } from './tasks';

export type Sources = [SourcePlan, ...SourcePlan[]];

const OWN_KEYS = ['name', 'readAt', 'read', 'notices', 'routine'] as const;

/** Ids differ by source, and each environment pins ASO in a place of its own. */
function signatureOf(source: SourcePlan): string | SourcePlan {
  if (source.read.files === null) return source;
  return JSON.stringify(source, function (this: unknown, key, value: unknown) {
    const isOwn = this === source && OWN_KEYS.some((own) => own === key);
    return isOwn || key === 'id' || source.routine.some((text) => text === value) ? null : value;
  });
}

/** The environments of a repository that have the very same steps. */
export function withSamePlan(sources: SourcePlan[]): Sources[] {
  return sources.length === 1
    ? sources.map((source) => [source])
    : [...groupBy(sources, signatureOf).values()];
}

/** Names a change to files. Empty for any other step. */
function editsOf(step: Step): string[] {
  if (isRoutine(step)) return [];
  return step.resources.flatMap(({ location }) =>
    location ? JSON.stringify([step.title, step.details, location]) : [],
  );
}

/** One edit of a shared file reaches every environment at once, so it is said once, with what it must wait for. */
export function sharingEdits(sources: SourcePlan[]): (group: Sources) => Reword {
  const users = groupBy(
    sources.flatMap((source) =>
      [...source.first, ...source.hops.flatMap(({ steps }) => steps)]
        .flatMap(editsOf)
        .map((edit) => ({ edit, source })),
    ),
    ({ edit }) => edit,
  );
  const saidIn = new Map<string, { group: Sources; label: string }>();
  return (group) => (steps, task) => {
    const edits = steps.flatMap(editsOf);
    const places = edits.map((edit) => saidIn.get(edit));
    const [place] = places;
    if (place && place.group !== group && places.every((other) => other === place)) {
      const text = `This is the edit of step ${place.label} for ${place.group[0].name}: read its warnings there, and make it once.`;
      return { ...task, blocks: [{ type: 'text', text }] };
    }
    const here = { group, label: task.label };
    for (const edit of edits) if (!saidIn.has(edit)) saidIn.set(edit, here);

    const others = [
      ...new Set(edits.flatMap((edit) => users.get(edit)?.map(({ source }) => source) ?? [])),
    ].filter((source) => !group.includes(source));
    if (others.length === 0) return task;
    const from = steps[0].window?.from;
    const behind = others.filter(({ installed }) => from && (installed === null || isAfter(from, installed)));
    const names = (own: SourcePlan[]): string => listAll(own.map(({ name }) => name));
    const wait =
      behind.length > 0 ? ` Merge it only once ${names(behind)} can take it, on ${from} or later.` : '';
    return {
      ...task,
      blocks: [{ type: 'text', text: `The edit also reaches ${names(others)}.${wait}` }, ...task.blocks],
    };
  };
}
