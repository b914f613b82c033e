import type { Plan } from '../model/plan';
import { appendixOf, outlinesOf } from '../output/plan';
import type { Block } from '../output/plan/types';
import type { Paging } from './paging';
import type { Timeline, TimelineStep } from './types';

const MAX_COMMAND_CHARACTERS = 100_000;
const PAGE_CHARACTERS = 200_000;

const TOO_LONG: Block = {
  type: 'text',
  text: 'This command is too long for a page. It is in the saved plan.',
};

/** Half a command must never be pasted. */
function fitted(block: Block): Block {
  return block.type === 'command' && block.text.length > MAX_COMMAND_CHARACTERS ? TOO_LONG : block;
}

/** The overview and sections of every plan, and a page of the steps, which ends early where they are long. */
export function timelineOf(plan: Plan, { offset, limit }: Paging): Omit<Timeline, 'plan' | 'madeAt'> {
  const outlines = outlinesOf(plan, false);
  const placed = outlines.flatMap(({ title: source, sections }) =>
    sections.flatMap(({ title: section, tasks }) =>
      tasks.map((task): TimelineStep => ({ ...task, source, section })),
    ),
  );
  const items: TimelineStep[] = [];
  let size = 0;
  for (const step of placed.slice(offset, offset + limit)) {
    if (size > PAGE_CHARACTERS) break;
    const item = { ...step, blocks: step.blocks.map(fitted) };
    size += JSON.stringify(item).length;
    items.push(item);
  }
  return {
    sources: outlines.map(({ sections, ...outline }) => ({
      ...outline,
      sections: sections.map((section) => ({ ...section, tasks: section.tasks.length })),
    })),
    appendix: appendixOf(plan, false),
    items,
    total: placed.length,
    offset,
  };
}
