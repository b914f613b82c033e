import { Command, Option } from 'commander';
import { loadCatalogue } from '../catalogue/load';
import { buildReport } from '../report/build';
import { formatJson } from '../report/formats/json';
import { formatTable } from '../report/formats/table';
import type { Verdict } from '../report/types';
import { openSources, readSources } from '../sources';
import type { Io } from './io';
import { choiceOf, sourceRequestOf, withSourceOptions, type SourceOptions } from './source-options';

const FORMATS = { table: formatTable, json: formatJson };

const EXIT_CODES: Record<Verdict, number> = { ready: 0, incomplete: 2, blocked: 3 };

const HELP = `
Exit codes: 0 ready, 1 could not run, 2 incomplete, 3 blocked.

Examples:
  aso-ready check --target 2.20                  the current kube context
  aso-ready check --context prod -n team-a       one namespace of another cluster
  aso-ready check manifests/ -o json             files and folders
  helm template . | aso-ready check -            standard input`;

interface CheckOptions extends SourceOptions {
  output: keyof typeof FORMATS;
}

export function checkCommand(io: Io, exitWith: (code: number) => void): Command {
  return withSourceOptions(new Command('check'))
    .description('print the verdict on an upgrade')
    .argument('[path...]', 'manifest files and folders, or - for standard input (default: the cluster)')
    .addOption(
      new Option('-o, --output <format>', 'the output format').choices(Object.keys(FORMATS)).default('table'),
    )
    .addHelpText('after', HELP)
    .action(async (paths: string[], options: CheckOptions) => {
      const catalogue = loadCatalogue();
      const choice = choiceOf(options, catalogue);
      const sources = await openSources(sourceRequestOf(paths, options, io), catalogue);
      const report = buildReport(await readSources(sources), choice, catalogue);
      io.out(FORMATS[options.output](report));
      exitWith(EXIT_CODES[report.verdict]);
    });
}
