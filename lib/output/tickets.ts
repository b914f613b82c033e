import { dump } from 'js-yaml';
import { MASK } from '../model/masking/mask-text';
import { describeManagedBy, displayName, displayNameAndPlace } from '../model/names';
import type { ReportGap } from '../model/report';
import type { Ticket, TicketChange, Tickets } from '../model/ticket';
import { count, listSome } from '../model/util/words';
import { describeWindow, whenSentence } from '../model/window';
import { bullets, codeBlock, documentOf, fenced, text } from './markdown-text';
import type { Pieces } from './pieces';
import { dayOf } from './words/plan';

const NAMES_SHOWN = 5;
/** A ticket on GitHub holds 65,536 characters. */
const RESOURCES_SHOWN = 100;

function exampleBlocks({ example, resources: [first, ...others] }: TicketChange): string[] {
  if (!example || !first) return [];
  const { manifest, changed, toFillIn } = example;
  const yaml = dump(manifest, { skipInvalid: true, noRefs: true, lineWidth: -1 }).trimEnd();
  const comments = [
    `Changed: ${changed.join(', ')}.`,
    toFillIn.length > 0 && `Yours to fill in: ${toFillIn.join(', ')}.`,
    `Edit your own manifest, and do not apply this copy: it lacks your labels${yaml.includes(MASK) ? `, and ${MASK} stands for your value` : ''}.`,
  ].flatMap((comment) => (comment ? `# ${comment}` : []));
  return [
    others.length > 0 ? text(`The new form, with ${displayName(first)} as the example:`) : 'The new form:',
    fenced('yaml', [...comments, ...yaml.split('\n')]),
  ];
}

function changeBlocks(change: TicketChange, index: number): string[] {
  const {
    title,
    details,
    background = [],
    window = { from: null, before: null },
    producer,
    resources,
    commands,
  } = change;
  const more = resources.length - RESOURCES_SHOWN;
  return [
    `### ${index + 1}. ${text(title)}`,
    `**When:** ${describeWindow(window)}.`,
    ...[...background, ...details].map((detail) => text(detail.replace(` ${whenSentence(window)}`, ''))),
    ...commands.map(codeBlock),
    `**Where:**${producer ? ` ${text(describeManagedBy(producer))}` : ''}`,
    bullets([
      ...resources.slice(0, RESOURCES_SHOWN).map(displayNameAndPlace).map(text),
      ...(more > 0 ? [`and ${more} more, which \`aso-ready plan --verbose\` lists`] : []),
    ]),
    ...exampleBlocks(change),
  ];
}

function notChecked(gaps: ReportGap[]): string {
  const subjects = [...new Set(gaps.map(({ subject }) => subject))];
  return gaps.length > 0
    ? `**Not checked**, so there may be more: ${text(listSome(subjects, NAMES_SHOWN))}. \`aso-ready check\` says why.`
    : '';
}

export function formatTicket({ team, sources }: Ticket, gaps: ReportGap[]): string {
  const targets = [...new Set(sources.map(({ target }) => target))].join(' and ');
  return documentOf([
    `# ${text(team)}: changes for ASO ${targets}`,
    '"When" names the release of Azure Service Operator that the cluster must be running when you apply the change.',
    ...sources.flatMap(({ name, readAt, installed, changes }) => [
      `## ${text(name)}${installed ? `, on ${installed}` : ''}, as read on ${dayOf(readAt)}: ${count(changes.length, 'change')}`,
      notChecked(gaps.filter(({ source }) => source === name)),
      ...changes.flatMap(changeBlocks),
    ]),
  ]);
}

/** All in one document. */
export function* formatTickets({ tickets, gaps }: Tickets): Pieces {
  for (const [index, ticket] of tickets.entries())
    yield `${index > 0 ? '\n---\n\n' : ''}${formatTicket(ticket, gaps)}`;
  if (tickets.length === 0)
    yield documentOf([
      'No resource that was read needs a change. `aso-ready plan` has the steps for the operator itself.',
      notChecked(gaps),
    ]);
}
