import { Command } from 'commander';
import { buildInventoryTable } from '../engine/inventory/build';
import { parseColumn, parseCondition, parseOrder, type Condition } from '../engine/inventory/query';
import { COLUMN_KEYS, COLUMNS, type Column, type InventoryTable } from '../model/columns';
import { EXIT_CODES } from '../model/report';
import { aligned } from '../model/util/words';
import { INVENTORY_FORMATS } from '../output/inventory';
import { splitNamespaces } from './filter-options';
import { collect } from './flags';
import { print, type Io } from './io';
import { readChosen, withReadingOptions, type VerdictOptions } from './verdict-command';

const HELP = `
Exit codes: 0 all was read, 1 could not run, 2 something could not be read.

Examples:
  What would be deleted in Azure with its namespace?
    aso-ready inventory --where onNamespaceDelete=deleted,unknown --group-by namespace
  Who uses the global credential?
    aso-ready inventory --where credential=global --group-by team
  What runs on a preview API?
    aso-ready inventory --where stability=preview
  Every column, for a spreadsheet:
    aso-ready inventory -o csv > inventory.csv

Columns (a value is - where it does not apply, and unknown where it cannot be told):
${aligned(COLUMN_KEYS.map((column) => ['', column, COLUMNS[column].description])).join('\n')}`;

interface InventoryOptions extends VerdictOptions {
  output: keyof typeof INVENTORY_FORMATS;
  columns?: string[];
  where?: string[];
  sort?: string[];
  groupBy?: string[];
}

function listed(flags: string[] = []): string[] {
  return flags.flatMap((text) => text.split(','));
}

/** What names a resource, and then what the other flags ask about. */
function defaultColumns({ sources }: InventoryTable, asked: Column[], groupBy: Column[]): Column[] {
  const isOfFiles = sources.every(({ type }) => type === 'manifests');
  const names: Column[] = [
    ...(sources.length > 1 ? ['environment' as const] : []),
    'namespace',
    'kind',
    'name',
  ];
  const usual: Column[] = isOfFiles
    ? ['apiVersion', 'region', 'file']
    : ['apiVersion', 'region', 'health', 'age'];
  const more = asked.filter((column) => !names.includes(column));
  const context: Column[] = [
    ...(more.includes('stability') ? (['apiVersion', 'newestApiVersion'] as const) : []),
    ...(more.includes('onNamespaceDelete') ? (['reconcilePolicy'] as const) : []),
  ];
  const shown = [...new Set([...names, ...(more.length > 0 ? [...context, ...more] : usual)])];
  return shown.filter((column) => column === 'name' || !groupBy.includes(column));
}

async function inventory(paths: string[], options: InventoryOptions, io: Io): Promise<number> {
  // First, so that a misspelt column costs no scan.
  const { reading, namespaces } = splitNamespaces(paths, options);
  const narrowed: Condition[] = namespaces
    ? [{ column: 'namespace', operator: '=', values: namespaces }]
    : [];
  const where = [...narrowed, ...(options.where ?? []).map(parseCondition)];
  const sort = listed(options.sort).map(parseOrder);
  const groupBy = listed(options.groupBy).map(parseColumn);
  const chosen = listed(options.columns).flatMap((name) =>
    name === 'all' ? COLUMN_KEYS : parseColumn(name),
  );

  const { inventories, upgradeOptions, operators } = await readChosen(paths, reading, io);
  const table = buildInventoryTable(inventories, upgradeOptions, operators);
  const asked = [...where, ...sort].map(({ column }) => column);
  const usual = options.output === 'table' ? defaultColumns(table, asked, groupBy) : COLUMN_KEYS;
  const columns = chosen.length > 0 ? [...new Set(chosen)] : usual;
  await print(INVENTORY_FORMATS[options.output](table, { columns, where, sort, groupBy }), io);
  return table.gaps.length > 0 ? EXIT_CODES.incomplete : 0;
}

export function inventoryCommand(io: Io, exitWith: (code: number) => void): Command {
  return withReadingOptions(new Command('inventory'), Object.keys(INVENTORY_FORMATS))
    .description('list every resource, with its API version, credential, reconcile policy and more')
    .option(
      '--columns <list>',
      'the columns to show, with commas between, or all (csv and json: all)',
      collect,
    )
    .option(
      '--where <condition>',
      'COLUMN=VALUE, COLUMN!=VALUE or COLUMN~TEXT, with commas between several values; repeat for several',
      collect,
    )
    .option('--sort <list>', 'the columns to sort by; -COLUMN reverses', collect)
    .option('--group-by <list>', 'the columns to group and count by', collect)
    .addHelpText('after', HELP)
    .action(async (paths: string[], options: InventoryOptions) =>
      exitWith(await inventory(paths, options, io)),
    );
}
