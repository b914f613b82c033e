import path from 'node:path';
import { Command, Option } from 'commander';
import { rulesOf } from '../engine/all-rules';
import { buildReport } from '../engine/report/build';
import { exitCodeOf } from '../engine/report/gate';
import { REPORT_FORMATS, type ReportFormat } from '../output';
import { GROUPINGS, type Grouping } from '../output/grouping';
import { gateOf, withGateOptions, type GateOptions } from './gate-options';
import type { Io } from './io';
import { readChosen, withVerdictOptions, type VerdictOptions } from './verdict-command';

const EXAMPLES = `
  aso-ready check --target 2.20                  the current kube context
  aso-ready check --context prod -n team-a       one namespace of another cluster
  aso-ready check manifests/ -o json             files and folders
  aso-ready check --group-by producer            one entry for each fix in a chart or application
  aso-ready check -o html > evidence.html        one file for an auditor
  helm template . | aso-ready check -            standard input`;

interface CheckOptions extends VerdictOptions, GateOptions {
  output: ReportFormat;
  groupBy?: Grouping;
}

export function checkCommand(io: Io, exitWith: (code: number) => void): Command {
  return withGateOptions(withVerdictOptions(new Command('check'), Object.keys(REPORT_FORMATS), EXAMPLES))
    .description('print the verdict on an upgrade')
    .addOption(
      new Option(
        '--group-by <what>',
        'show like findings as one fix (markdown and html: producer, unless given)',
      ).choices(GROUPINGS),
    )
    .action(async (paths: string[], options: CheckOptions) => {
      const gate = await gateOf(options);
      const { inventories, upgradeOptions, operators } = await readChosen(paths, options, io);
      const report = gate(buildReport(inventories, upgradeOptions, operators));
      const root = process.cwd().replaceAll(path.sep, '/');
      const { output, groupBy } = options;
      io.out(REPORT_FORMATS[output].write(report, { groupBy, root, rules: rulesOf(report, operators) }));
      exitWith(exitCodeOf(report));
    });
}
