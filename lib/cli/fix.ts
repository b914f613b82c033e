import { readFile } from 'node:fs/promises';
import { Command } from 'commander';
import { buildReport } from '../engine/report/build';
import { exitCodeOf } from '../engine/report/gate';
import { causeOf } from '../model/util/read-text';
import { replaceFile } from '../model/util/replace-file';
import { UserError } from '../model/util/user-error';
import type { FixedFiles } from '../operators/operator';
import { formatTable } from '../output/table';
import { STANDARD_INPUT } from '../sources/files/find-files';
import { readWithReleases, withFetchOptions, type FetchOptions } from './fetch';
import { dataFolderOption } from './flags';
import type { Io } from './io';
import { withManifestOptions } from './manifest-options';
import { withReleaseOptions, type ReleaseOptions } from './release-options';
import { exitCodesAnd } from './verdict-command';

const EXAMPLES = `
  aso-ready fix manifests/ --from 2.14 --target 2.20           print the diff
  aso-ready fix manifests/ --from 2.14 --target 2.20 --write   change the files`;

interface FixOptions extends ReleaseOptions, FetchOptions {
  write: boolean;
  exclude?: string[];
}

async function writeBack({ file, original, text }: FixedFiles['files'][number]): Promise<void> {
  try {
    if ((await readFile(file, 'utf8')) !== original) throw new UserError('it has changed since it was read');
    await replaceFile(file, text);
  } catch (error) {
    throw new UserError(
      `Cannot write ${file}: ${causeOf(error)}. The files before it are fixed; run fix again for the rest`,
    );
  }
}

async function fix(paths: string[], options: FixOptions, io: Io): Promise<number> {
  if (paths.includes('')) throw new UserError('A path is empty');
  if (options.write && paths.includes(STANDARD_INPUT))
    throw new UserError('--write needs files, not standard input');
  // Files name no installed release, so none is read for the downloads.
  const { operators, upgradeOptions } = await readWithReleases(options, io, () =>
    Promise.resolve({ inventories: [] }),
  );
  const fixAll = await operators[0].loadFix();
  const fixed = await fixAll(
    { paths, exclude: options.exclude, standardInput: io.stdin },
    upgradeOptions,
    operators,
  );
  for (const file of fixed.files) {
    if (options.write) await writeBack(file);
    else io.out(file.diff());
  }
  const report = buildReport([fixed.inventory], upgradeOptions, operators);
  // Without --write, standard output is the diff alone.
  (options.write ? io.out : io.err)(`${fixed.summary(options.write)}${formatTable(report)}`);
  return exitCodeOf(report);
}

export function fixCommand(io: Io, exitWith: (code: number) => void): Command {
  return withManifestOptions(withFetchOptions(withReleaseOptions(new Command('fix'))))
    .description('migrate manifests to the target; prints a diff unless --write')
    .argument('<path...>', 'manifest files and folders')
    .option('--write', 'change the files', false)
    .addOption(dataFolderOption())
    .addHelpText('after', exitCodesAnd(EXAMPLES))
    .action(async (paths: string[], options: FixOptions) => exitWith(await fix(paths, options, io)));
}
