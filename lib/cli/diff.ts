import { Command } from 'commander';
import { buildDiff } from '../engine/diff/build';
import { DIFF_EXIT_CODES, type Diff } from '../model/diff';
import { UserError } from '../model/util/user-error';
import { formatDiffMarkdown, formatDiffTable } from '../output/diff';
import { formatJson } from '../output/json';
import { readSnapshot } from '../sources/snapshot';
import { readWithReleases, withFetchOptions, type FetchOptions } from './fetch';
import { collect, dataFolderOption, outputOption } from './flags';
import type { Io } from './io';
import type { ReleaseOptions } from './release-options';
import { waiversOption } from './waiver-options';

const HELP = `
Exit codes: 0 nothing got worse, 1 could not run, 2 not everything was compared, 3 a regression.

Examples:
  aso-ready diff before.json after.json
  aso-ready snapshot | aso-ready diff before.json -`;

const FORMATS = { table: formatDiffTable, json: formatJson, markdown: formatDiffMarkdown };

interface DiffOptions extends FetchOptions, Omit<ReleaseOptions, 'from'> {
  output: keyof typeof FORMATS;
}

async function compareFiles(oldFile: string, newFile: string, options: DiffOptions, io: Io): Promise<Diff> {
  if (oldFile === '' || newFile === '') throw new UserError('A path is empty');
  if (oldFile === '-' && newFile === '-')
    throw new UserError('Only one snapshot can come from standard input');
  const read = await readWithReleases(options, io, async (known, { stdin }) => {
    const olds = await readSnapshot(oldFile, stdin, known);
    const news = await readSnapshot(newFile, stdin, known);
    return { olds, news, inventories: [...olds, ...news] };
  });
  return buildDiff(read.olds, read.news, read.upgradeOptions, read.operators);
}

export function diffCommand(io: Io, exitWith: (code: number) => void): Command {
  return withFetchOptions(new Command('diff'))
    .description('print what changed between two snapshots, as after an upgrade')
    .argument('<old>', 'the snapshot from before')
    .argument('<new>', 'the snapshot from after; either may be - for standard input')
    .addOption(outputOption(Object.keys(FORMATS)))
    .option('--target <release>', 'the release that NEW must run (default: whichever it does)', collect)
    .addOption(waiversOption())
    .addOption(dataFolderOption())
    .addHelpText('after', HELP)
    .action(async (oldFile: string, newFile: string, options: DiffOptions) => {
      const diff = await compareFiles(oldFile, newFile, options, io);
      io.out(FORMATS[options.output](diff));
      exitWith(DIFF_EXIT_CODES[diff.verdict]);
    });
}
