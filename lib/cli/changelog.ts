import { Command } from 'commander';
import { kindChangelog, kindComparison } from '../catalogue/changelog/kind-log';
import { findSubject, findVersionPair } from '../catalogue/changelog/lookup';
import { loadArmChangelog } from '../catalogue/load-arm';
import { usageOf } from '../engine/usage';
import { UserError } from '../model/util/user-error';
import { count, printable } from '../model/util/words';
import { formatArmChangelog } from '../output/changelog/arm-markdown';
import { formatKindChangelog, formatKindComparison } from '../output/changelog/kind-markdown';
import { formatJson } from '../output/json';
import { readSources } from '../sources';
import { operatorsOf, outputOption } from './flags';
import type { Io } from './io';
import {
  openChosen,
  sourcesNamed,
  timeoutOption,
  withSourceOptions,
  type SourceOptions,
} from './source-options';

const HELP = `
Resources are counted only in a source that you name; without one, no cluster is read.

Exit codes: 0 printed, even if something was not checked; 1 could not run.

Examples:
  aso-ready changelog ManagedCluster.containerservice.azure.com
  aso-ready changelog managedclusters --context prod       with the resources on each version
  aso-ready changelog ManagedCluster --from-version v1api20231001 --to-version v1api20250801
  aso-ready changelog Microsoft.KubernetesConfiguration/fluxConfigurations`;

interface ChangelogOptions extends SourceOptions {
  output: 'markdown' | 'json';
  fromVersion?: string;
  toVersion?: string;
}

async function changelog(name: string, paths: string[], options: ChangelogOptions, io: Io): Promise<void> {
  const operators = operatorsOf(options, io);
  const subject = findSubject(name, operators);
  const { fromVersion: from, toVersion: to } = options;
  const isComparison = from !== undefined || to !== undefined;
  const hasSource = sourcesNamed(paths, options) > 0;
  const isJson = options.output === 'json';

  if (subject.type !== 'kind') {
    if (isComparison)
      throw new UserError(
        '--from-version and --to-version compare the versions of a kind, not of an ARM type',
      );
    const log = loadArmChangelog(subject.name, subject.catalogue);
    if (hasSource) io.err("An ARM type's log counts no resources, so the source was not read.\n");
    if (!isJson) return io.out(formatArmChangelog(log));
    io.out(formatJson(log.entries));
    for (const { apiVersion } of log.untracked)
      io.err(`ASO also has ${printable(apiVersion)}, which Azure's type data lacks.\n`);
    return;
  }

  const { kind, catalogue } = subject;
  const pair = isComparison && findVersionPair(kind, { from, to });
  const sources = hasSource && (await openChosen(paths, options, io, operators));
  const usage = sources ? usageOf(kind, await readSources(sources), catalogue) : null;
  if (pair)
    io.out((isJson ? formatJson : formatKindComparison)(kindComparison(kind, catalogue, { ...pair, usage })));
  else io.out((isJson ? formatJson : formatKindChangelog)(kindChangelog(kind, catalogue, usage)));
  if (isJson && usage?.gaps.length)
    io.err(`The counts may be short, because ${count(usage.gaps.length, 'item')} could not be checked.\n`);
}

export function changelogCommand(io: Io): Command {
  const command = new Command('changelog')
    .description('print what changes between the API versions of a kind or an ARM type')
    .argument('<name>', 'a kind, as KIND.GROUP, bare or by its CRD name, or an ARM type')
    .argument('[path...]', 'manifest files and folders to count resources in, or - for standard input')
    .addOption(outputOption(['markdown', 'json']))
    .option(
      '--from-version <version>',
      'compare two API versions: the one to leave (default: the predecessor)',
    )
    .option('--to-version <version>', 'the one to move to (default: the newest stable one)');
  return withSourceOptions(command)
    .addOption(timeoutOption())
    .addHelpText('after', HELP)
    .action((name: string, paths: string[], options: ChangelogOptions) =>
      changelog(name, paths, options, io),
    );
}
