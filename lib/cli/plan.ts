import { Command } from 'commander';
import { EXIT_CODES } from '../model/report';
import { formatJson } from '../output/json';
import { formatPlan } from '../output/plan-markdown';
import type { Io } from './io';
import { readChosen, withVerdictOptions, type VerdictOptions } from './verdict-command';

const EXAMPLES = `
  aso-ready plan --target 2.20 > plan.md         the current kube context
  aso-ready plan manifests/ --from 2.14 -o json  files and folders`;

const FORMATS = { markdown: formatPlan, json: formatJson };

export function planCommand(io: Io, exitWith: (code: number) => void): Command {
  return withVerdictOptions(new Command('plan'), Object.keys(FORMATS), EXAMPLES)
    .description('print the upgrade, step by step; it runs nothing')
    .action(async (paths: string[], options: VerdictOptions & { output: keyof typeof FORMATS }) => {
      const { inventories, upgradeOptions, operators } = await readChosen(paths, options, io);
      const plan = operators[0].plan(inventories, upgradeOptions, operators);
      io.out(FORMATS[options.output](plan));
      exitWith(EXIT_CODES[plan.verdict]);
    });
}
