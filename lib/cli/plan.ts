import { Command, Option } from 'commander';
import { EXIT_CODES } from '../model/report';
import { TICKET_GROUPINGS, type TicketGrouping } from '../model/ticket';
import { UserError } from '../model/util/user-error';
import { finish } from '../model/util/work';
import { formatLongJson } from '../output/json';
import { formatPlan } from '../output/plan-markdown';
import { formatTickets } from '../output/tickets';
import { parseFolder } from './flags';
import { print, type Io } from './io';
import { readChosen, withVerdictOptions, type VerdictOptions } from './verdict-command';
import { writeTickets } from './write-tickets';

const EXAMPLES = `
  aso-ready plan --target 2.20 > plan.md         the current kube context
  aso-ready plan manifests/ --from 2.14 -o json  files and folders
  aso-ready plan -o tickets --dir tickets/       a Markdown file for each team`;

const FORMATS = ['markdown', 'json', 'tickets'] as const;

interface PlanOptions extends VerdictOptions {
  output: (typeof FORMATS)[number];
  by?: TicketGrouping;
  dir?: string;
  verbose?: boolean;
}

export function planCommand(io: Io, exitWith: (code: number) => void): Command {
  return withVerdictOptions(new Command('plan'), [...FORMATS], EXAMPLES)
    .description('print the upgrade, step by step; it runs nothing')
    .addOption(new Option('--by <team>', 'what each ticket is for (default: team)').choices(TICKET_GROUPINGS))
    .option('--verbose', 'give every release its own section, with all reasons, notes and resources')
    .option('--dir <folder>', 'write each ticket to a file there', parseFolder)
    .action(async (paths: string[], options: PlanOptions) => {
      const { output, by, dir } = options;
      if (output !== 'tickets' && (by ?? dir)) throw new UserError('--by and --dir need -o tickets');
      const { inventories, upgradeOptions: asked, operators } = await readChosen(paths, options, io);
      const upgradeOptions = { ...asked, waiversFile: options.waivers };
      if (output === 'tickets') {
        const made = finish(operators[0].tickets(inventories, upgradeOptions, operators, by ?? 'team'));
        const files = dir ? await writeTickets(made, dir) : [];
        await print(files.length > 0 ? [`${files.join('\n')}\n`] : formatTickets(made), io);
        return exitWith(EXIT_CODES[made.verdict]);
      }
      const plan = finish(operators[0].plan(inventories, upgradeOptions, operators));
      await print(output === 'json' ? formatLongJson(plan) : [formatPlan(plan, options.verbose)], io);
      exitWith(EXIT_CODES[plan.verdict]);
    });
}
