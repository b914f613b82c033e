import { Command } from 'commander';
import { gapsForAnyTarget } from '../engine/coverage';
import { fileNotices } from '../engine/report/file-notices';
import type { Inventory } from '../model/inventory';
import { installedIn } from '../model/operators';
import { count, printable } from '../model/util/words';
import type { AllOperators } from '../operators/operator';
import { describeSources, shareGaps, sourcesOf } from '../output/environments';
import { describeGapGroup, groupGaps } from '../output/gap-groups';
import { readSources } from '../sources';
import { formatSnapshot, takeSnapshot } from '../sources/snapshot/write';
import { operatorsOf } from './flags';
import type { Io } from './io';
import { openChosen, timeoutOption, withSourceOptions, type SourceOptions } from './source-options';
import { teamLabelOption } from './team-options';

const HELP = `
Exit codes: 0 written, even if something was not checked; 1 could not run.

Examples:
  aso-ready snapshot > before.json               the current kube context
  aso-ready check --snapshot before.json         the same report, without the cluster`;

function summaryLines(inventory: Inventory, [{ catalogue }]: AllOperators): string[] {
  const { name, resources, filesRead, installations, reader, namespaces } = inventory;
  const who = reader?.subject ?? reader?.user;
  const facts = [
    installations[catalogue.name] &&
      `${catalogue.title} ${installedIn(inventory, catalogue.name) ?? 'of an unknown release'}`,
    filesRead && `${count(filesRead.files, 'file')}, ${count(filesRead.documents, 'document')}`,
    count(resources.length, 'resource'),
    namespaces && `only in ${namespaces.join(', ')}`,
    who && `read as ${who}`,
  ];
  const notices = fileNotices(filesRead ?? {}).map((notice) => `  ${notice}`);
  return [`${name}: ${facts.filter(Boolean).join(', ')}`, ...notices];
}

/** What several environments lack is said once. */
function notCheckedLines(inventories: Inventory[], [{ catalogue }]: AllOperators): string[] {
  const gaps = inventories.flatMap((inventory) =>
    gapsForAnyTarget(inventory, catalogue).map((gap) => ({ ...gap, source: inventory.name })),
  );
  const labelled = shareGaps(gaps).map((gap) => ({
    ...gap,
    source: describeSources([...new Set(sourcesOf(gap))], { sources: inventories }),
  }));
  return groupGaps(labelled).map(
    (group) => `Not checked${group.source && ` in ${group.source}`}, ${describeGapGroup(group)}`,
  );
}

async function snapshot(paths: string[], options: SourceOptions, io: Io): Promise<void> {
  const operators = operatorsOf(options, io);
  const inventories = await readSources(await openChosen(paths, options, io, operators));
  io.out(formatSnapshot(takeSnapshot(inventories, operators)));
  const lines = [
    ...inventories.flatMap((inventory) => summaryLines(inventory, operators)),
    ...notCheckedLines(inventories, operators),
  ];
  io.err(`${lines.map(printable).join('\n')}\n`);
}

export function snapshotCommand(io: Io): Command {
  return withSourceOptions(new Command('snapshot'))
    .description('print a masked copy of what was read, to check later or to compare')
    .argument('[path...]', 'manifest files and folders, or - for standard input (default: the cluster)')
    .option('--fetch', 'download and keep remote bases, charts and repositories')
    .addOption(timeoutOption())
    .addOption(teamLabelOption())
    .addHelpText('after', HELP)
    .action((paths: string[], options: SourceOptions) => snapshot(paths, options, io));
}
