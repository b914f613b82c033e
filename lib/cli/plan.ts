import { Command } from 'commander';
import { buildPlan } from '../plan/build';
import { formatPlan } from '../plan/markdown';
import { formatJson } from '../report/formats/json';
import type { Io } from './io';
import { withVerdict } from './verdict-command';

const EXAMPLES = `
  aso-ready plan --target 2.20 > plan.md         the current kube context
  aso-ready plan manifests/ --from 2.14 -o json  files and folders`;

export function planCommand(io: Io, exitWith: (code: number) => void): Command {
  return withVerdict(new Command('plan').description('print the upgrade, stop by stop; it runs nothing'), {
    build: buildPlan,
    formats: { markdown: formatPlan, json: formatJson },
    examples: EXAMPLES,
    io,
    exitWith,
  });
}
