import path from 'node:path';
import { Command, Option } from 'commander';
import { allRules, rulesOf } from '../engine/all-rules';
import { CHANGE_RULES } from '../engine/base/change-findings';
import { buildReport } from '../engine/report/build';
import { baselineSchema, exitCodeOf, withGate, type Baseline } from '../engine/report/gate';
import { filterReport } from '../engine/report/filter';
import { narrowToTeam } from '../engine/report/teams';
import type { Gate, Report } from '../model/report';
import { parseJson } from '../model/util/json';
import { readNamedFile } from '../model/util/read-text';
import { UserError } from '../model/util/user-error';
import type { AllOperators } from '../operators/operator';
import { REPORT_FORMATS, type ReportFormat } from '../output';
import { shareAcrossEnvironments } from '../output/environments';
import { GROUPINGS, type Grouping } from '../output/grouping';
import { filterOf, splitNamespaces, withFilterOptions, type FilterOptions } from './filter-options';
import { print, type Io } from './io';
import { sameSource } from './same-source';
import { readChosen, withVerdictOptions, type VerdictOptions } from './verdict-command';

const MAX_BASELINE_MEGABYTES = 256;

async function readBaseline(file: string): Promise<Baseline> {
  const { data } = baselineSchema.safeParse(
    parseJson(await readNamedFile(file, 'the baseline', MAX_BASELINE_MEGABYTES)),
  );
  if (data) return data;
  throw new UserError(`The baseline ${file} is not a report; make one with: aso-ready check -o json`);
}

const EXAMPLES = `
  aso-ready check --target 2.20                  the current kube context
  aso-ready check --context prod -n team-a       one namespace of another cluster
  aso-ready check --team payments                one team's own verdict
  aso-ready check manifests/ -o json             files and folders
  aso-ready check . --base origin/main           a pull request
  aso-ready check --group-by producer            one entry for each fix in a chart or application
  aso-ready check --owner aks --verbose          all about one chart or application
  aso-ready check -o html > evidence.html        one file for an auditor
  helm template . | aso-ready check -            standard input`;

interface CheckOptions extends VerdictOptions, FilterOptions, Pick<Gate, 'failOn'> {
  base?: string;
  baseline?: string;
  output: ReportFormat;
  groupBy?: Grouping;
  verbose?: boolean;
  team?: string;
}

async function check(
  paths: string[],
  options: CheckOptions,
  io: Io,
): Promise<{ report: Report; operators: AllOperators }> {
  if (options.base !== undefined)
    return (await import('./base')).checkAgainstBase(options.base, paths, options, io);
  // First, so that a bad baseline costs no scan.
  const baseline = options.baseline === undefined ? undefined : await readBaseline(options.baseline);
  const { inventories, upgradeOptions, operators } = await readChosen(paths, options, io);
  return {
    report: withGate(buildReport(inventories, upgradeOptions, operators), options.failOn, baseline),
    operators,
  };
}

export function checkCommand(io: Io, exitWith: (code: number) => void): Command {
  return withFilterOptions(withVerdictOptions(new Command('check'), Object.keys(REPORT_FORMATS), EXAMPLES))
    .description('print the verdict on an upgrade')
    .option('--verbose', 'list every finding, with its id, evidence and whole fix')
    .addOption(
      new Option(
        '--base <ref>',
        'fail only on what has changed since the merge base with this Git revision',
      ).conflicts('baseline'),
    )
    .addOption(new Option('--team <name>', "print and exit by this team's own verdict").conflicts('base'))
    .option('--baseline <report>', 'fail only on findings that this JSON report lacks')
    .addOption(
      new Option('--fail-on <severity>', 'the least severity that exits 3')
        .choices(['blocker', 'warning'])
        .default('blocker'),
    )
    .addOption(
      new Option(
        '--group-by <what>',
        'show like findings as one fix (markdown and html: producer, unless given)',
      ).choices(GROUPINGS),
    )
    .action(async (paths: string[], options: CheckOptions) => {
      const { reading, namespaces } = splitNamespaces(paths, options);
      const { report: whole, operators } = await check(paths, reading, io);
      const filter = filterOf(options, whole, [...allRules(operators), ...CHANGE_RULES]);
      const own =
        options.team === undefined ? whole : narrowToTeam(whole, options.team, shareAcrossEnvironments);
      const report = filterReport(own, { ...filter, namespaces });
      const rules = [...rulesOf(report, operators), ...(report.gate?.base ? CHANGE_RULES : [])];
      const root = process.cwd().replaceAll(path.sep, '/');
      const { output, groupBy } = options;
      const table = {
        ...io.screen,
        isVerbose: options.verbose,
        sameSource: sameSource(paths, reading, report),
      };
      await print(REPORT_FORMATS[output].write(report, { groupBy, root, rules, ...table }), io);
      exitWith(exitCodeOf(report));
    });
}
