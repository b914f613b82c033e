import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { stableId } from '../model/stable-id';
import type { Tickets } from '../model/ticket';
import { groupBy } from '../model/util/collections';
import { causeOf } from '../model/util/read-text';
import { replaceFile } from '../model/util/replace-file';
import { UserError } from '../model/util/user-error';
import { formatTicket } from '../output/tickets';

const MAX_NAME_LENGTH = 120;

function slugOf(team: string): string {
  return team
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '-')
    .slice(0, MAX_NAME_LENGTH);
}

/** One file for each team. Returns their paths. */
export async function writeTickets({ tickets, gaps }: Tickets, folder: string): Promise<string[]> {
  const files = [...groupBy(tickets, ({ team }) => slugOf(team))].flatMap(([slug, alike]) =>
    alike.map((ticket) => ({
      ticket,
      file: path.join(folder, `${alike.length > 1 ? `${slug}-${stableId(ticket.team)}` : slug}.md`),
    })),
  );
  try {
    await mkdir(folder, { recursive: true });
    for (const { ticket, file } of files) await replaceFile(file, formatTicket(ticket, gaps));
  } catch (error) {
    throw new UserError(`Cannot write the tickets to ${folder}: ${causeOf(error)}`);
  }
  return files.map(({ file }) => file);
}
