import { displayNameAndPlace } from '../model/names';
import type { Plan } from '../model/plan';
import { bullets, codeBlock, documentOf, fenced, text } from './markdown-text';
import { appendixOf, outlinesOf } from './plan';
import type { Block, Overview, Section, Task } from './plan/types';
import { OVERVIEW_COLUMNS } from './words/plan';

function blockOf(block: Block): string {
  if (block.type === 'resources') {
    const { managedBy, resources, more } = block;
    const suffix = managedBy ? `, in ${managedBy}` : '';
    return bullets([
      ...resources.map((resource) => text(`${displayNameAndPlace(resource)}${suffix}`)),
      ...(more > 0
        ? [`and ${more.toLocaleString('en')} more, which \`aso-ready plan --verbose\` lists`]
        : []),
    ]);
  }
  if (block.type === 'command') return codeBlock(block.text);
  return block.type === 'yaml' ? fenced('yaml', block.text.split('\n')) : text(block.text);
}

/** Its blocks are not indented, so that a command can be copied from the source as it stands. */
function taskBlocks({ label, title, blocks }: Task): string[] {
  return [`- [ ] **${label}. ${text(title.replace(/\.?$/, '.'))}**`, ...blocks.map(blockOf)];
}

function sectionBlocks({ title, isRequired, notes, tasks }: Section, marks: string): string[] {
  return [
    `${marks} ${text(title)}${isRequired ? ' (required stop)' : ''}`,
    bullets(notes.map(({ text: note, link }) => `${text(note)}${link ? ` ([upstream](${link}))` : ''}`)),
    ...tasks.flatMap(taskBlocks),
  ];
}

function overviewBlocks({ summary, rows, otherReleases, dangers }: Overview): string[] {
  // A pipe ends a cell even in a code span.
  const cell = (words: string): string => text(words.replaceAll('|', '¦'));
  const table = [
    Object.values(OVERVIEW_COLUMNS),
    Object.values(OVERVIEW_COLUMNS).map(() => '---'),
    ...rows.map(({ release, work, who, wayBack }) => [release, work, who, wayBack].map(cell)),
  ];
  return [
    text(summary),
    rows.length > 0 ? table.map((cells) => `| ${cells.join(' | ')} |`).join('\n') : '',
    text(otherReleases),
    dangers.length > 0 ? `**What could destroy data**\n${bullets(dangers.map(text))}` : '',
  ];
}

export function formatPlan(plan: Plan, isVerbose = false): string {
  return documentOf([
    ...outlinesOf(plan, isVerbose).flatMap(({ title, overview, sections }) => [
      `# ${text(title)}`,
      ...overviewBlocks(overview),
      ...sections.flatMap((section) => sectionBlocks(section, '##')),
    ]),
    ...appendixOf(plan, isVerbose).flatMap((section) => sectionBlocks(section, '#')),
  ]);
}
