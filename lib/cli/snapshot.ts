import { Command, Option } from 'commander';
import type { Catalogue } from '../catalogue/catalogue';
import { catalogueFor } from '../catalogue/for-inventory';
import { installedIn } from '../model/installation';
import type { Inventory } from '../model/inventory';
import { unjudgedGap } from '../engine/coverage';
import { fileNotices } from '../engine/report/file-notices';
import { groupBy } from '../model/util/collections';
import { count, listSome, printable } from '../model/util/words';
import { openSources, readSources } from '../sources';
import { catalogueOf } from './catalogue-options';
import type { Io } from './io';
import { sourceRequestOf, timeoutOption, withSourceOptions, type SourceOptions } from './source-options';

const SUBJECTS_SHOWN = 10;

const HELP = `
Exit codes: 0 written, with gaps or without; 1 could not run.

Examples:
  aso-ready snapshot > before.json               the current kube context
  aso-ready check --snapshot before.json         the same report, without the cluster`;

interface SnapshotOptions extends SourceOptions {
  from?: string;
  target?: string;
}

/** Only the gaps that hold for every target. */
function summaryLines(inventory: Inventory, catalogue: Catalogue): string[] {
  const { name, resources, filesRead, installation, reader, namespaces } = inventory;
  const gaps = [
    ...inventory.gaps,
    ...resources.flatMap((resource) => unjudgedGap(resource, catalogueFor(inventory, catalogue)) ?? []),
  ];
  const who = reader?.subject ?? reader?.user;
  const facts = [
    installation && `ASO ${installedIn({ installation }) ?? 'of an unknown release'}`,
    filesRead && `${count(filesRead.files, 'file')}, ${count(filesRead.documents, 'document')}`,
    count(resources.length, 'resource'),
    namespaces && `only in ${namespaces.join(', ')}`,
    who && `read as ${who}`,
  ];
  const gapLines = [...groupBy(gaps, ({ reason, message }) => `${reason} ${message}`).values()].map(
    (alike) => {
      const subjects = [...new Set(alike.map(({ subject }) => subject))];
      return `  gap, ${alike[0].reason}: ${listSome(subjects, SUBJECTS_SHOWN)}: ${alike[0].message}`;
    },
  );
  const notices = fileNotices(filesRead ?? {}).map((notice) => `  ${notice}`);
  return [`${name}: ${facts.filter(Boolean).join(', ')}`, ...notices, ...gapLines];
}

async function snapshot(paths: string[], options: SnapshotOptions, io: Io): Promise<void> {
  if (options.from !== undefined || options.target !== undefined) {
    io.err(
      'A snapshot serves every upgrade and keeps no --from or --target: give them to check --snapshot.\n',
    );
  }
  const catalogue = catalogueOf(options);
  const inventories = await readSources(await openSources(sourceRequestOf(paths, options, io), catalogue));
  const { formatSnapshot, takeSnapshot } = await import('../sources/snapshot/write');
  io.out(formatSnapshot(takeSnapshot(inventories, catalogue)));
  const lines = inventories.flatMap((inventory) => summaryLines(inventory, catalogue));
  io.err(`${lines.map(printable).join('\n')}\n`);
}

export function snapshotCommand(io: Io): Command {
  return (
    withSourceOptions(new Command('snapshot'))
      .description('print a masked copy of what was read, to check later or to compare')
      .argument('[path...]', 'manifest files and folders, or - for standard input (default: the cluster)')
      .addOption(timeoutOption())
      // So that a script can give every command the same flags.
      .addOption(new Option('--target <release>').hideHelp())
      .addOption(new Option('--from <release>').hideHelp())
      .addHelpText('after', HELP)
      .action((paths: string[], options: SnapshotOptions) => snapshot(paths, options, io))
  );
}
