import { Command } from 'commander';
import { allRules } from '../engine/all-rules';
import { CHANGE_RULES } from '../engine/base/change-findings';
import { buildReport } from '../engine/report/build';
import { filterReport } from '../engine/report/filter';
import { toFindingNote } from '../engine/rules/support/notes';
import { didYouMean, nearestName } from '../model/util/nearest';
import { UserError } from '../model/util/user-error';
import { formatExplanation, formatRule, type Explained } from '../output/terminal/explanation';
import { DEFAULT_COLUMNS } from '../output/terminal/screen';
import { withFetchOptions } from './fetch';
import { splitNamespaces } from './filter-options';
import { operatorsOf } from './flags';
import type { Io } from './io';
import { withReleaseOptions } from './release-options';
import { sourcesNamed, timeoutOption, withSourceOptions } from './source-options';
import { readChosen, type VerdictOptions } from './verdict-command';

const EXAMPLES = `
Examples:
  aso-ready explain version-removed              the rule; it reads nothing
  aso-ready explain version-removed manifests/   its findings there, in full
  aso-ready explain ID --context prod            one finding, by its id from check --verbose`;

const FINDING_ID = /^[\da-f]{8,}$/;

async function explain(name: string, paths: string[], options: VerdictOptions, io: Io): Promise<string> {
  const screen = io.screen ?? { columns: DEFAULT_COLUMNS, hasColor: false };
  const known = operatorsOf(options, io);
  const rules: Explained[] = [...allRules(known), ...CHANGE_RULES];
  const named = rules.find(({ id }) => id === name);
  if (!named && !FINDING_ID.test(name)) {
    const nearest = nearestName(
      name,
      rules.map(({ id }) => id),
    );
    throw new UserError(
      `${JSON.stringify(name)} is neither a rule nor the id of a finding.${didYouMean(nearest)}`,
    );
  }
  // Only a comparison has findings of these.
  if (named && CHANGE_RULES.some(({ id }) => id === name))
    return formatRule(
      named,
      [],
      'For its findings, run `aso-ready check PATH --base REVISION --verbose`.',
      screen,
    );
  if (named && sourcesNamed(paths, options) === 0) {
    const notes = known.flatMap(({ catalogue }) =>
      catalogue.notes.operator.filter(({ rule }) => rule === name),
    );
    const hint =
      "For its findings, with their evidence, fixes and upstream's links, add a path, `--context NAME`, `--snapshot FILE` or --demo.";
    return formatRule(named, notes.map(toFindingNote), hint, screen);
  }

  const { reading, namespaces } = splitNamespaces(paths, options);
  const { inventories, upgradeOptions, operators } = await readChosen(paths, reading, io);
  const report = filterReport(buildReport(inventories, upgradeOptions, operators), { namespaces });
  const findings = report.findings.filter(({ id, rule }) => (named ? rule : id) === name);
  const rule = named ?? rules.find(({ id }) => id === findings[0]?.rule);
  if (!rule)
    throw new UserError(
      `No finding has the id ${name}. Name the same source and releases as you gave to check`,
    );
  return formatExplanation(rule, { ...report, findings }, screen);
}

export function explainCommand(io: Io): Command {
  return withSourceOptions(withFetchOptions(withReleaseOptions(new Command('explain'))))
    .description("print a rule's or a finding's reason, evidence, before and after, and upstream's link")
    .argument('<rule-or-id>', 'a rule, or the id of a finding')
    .argument('[path...]', 'manifest files and folders, or - for standard input')
    .addOption(timeoutOption())
    .addHelpText('after', EXAMPLES)
    .action(async (name: string, paths: string[], options: VerdictOptions) =>
      io.out(await explain(name, paths, options, io)),
    );
}
