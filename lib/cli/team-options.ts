import { InvalidArgumentError, Option } from 'commander';
import type { Inventory } from '../model/inventory';
import { UserError } from '../model/util/user-error';

const LABEL_KEY = /^([a-z\d]([a-z\d.-]{0,251}[a-z\d])?\/)?[A-Za-z\d]([\w.-]{0,61}[A-Za-z\d])?$/;

function parseLabel(text: string): string {
  if (LABEL_KEY.test(text)) return text;
  throw new InvalidArgumentError('Give the key of a label, such as team or example.com/owner.');
}

export function teamLabelOption(): Option {
  return new Option(
    '--team-label <key>',
    'a team is the value of this label, on a resource or else on its namespace (default: a team is a namespace)',
  ).argParser(parseLabel);
}

/** A snapshot has the values of the one label that it was taken with. The others are masked. */
export function refuseOtherLabel(inventories: Inventory[], label: string | undefined): void {
  const lacking = inventories.find(({ teams, resources }) => resources.length > 0 && teams?.label !== label);
  if (label === undefined || !lacking) return;
  const taken = lacking.teams ? `with --team-label ${lacking.teams.label}` : 'without --team-label';
  throw new UserError(
    `The snapshot was taken ${taken}, so the values of ${label} are masked in it. Take a new one: aso-ready snapshot --team-label ${label}`,
  );
}
