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
import { manifestsRequestOf, withManifestOptions, type ManifestOptions } from './manifest-options';
import { withReleaseOptions, type ReleaseOptions } from './release-options';
import { timeoutOption } from './source-options';
import { exitCodesAnd } from './verdict-command';

const EXAMPLES = `
  aso-ready fix manifests/ --from 2.14 --target 2.20           print the diff
  aso-ready fix manifests/ --from 2.14 --target 2.20 --write   change the files`;

interface FixOptions extends ReleaseOptions, FetchOptions, ManifestOptions {
  write: boolean;
}

/** All or none: a base that has moved without its patches would lose them. */
async function writeBack(files: FixedFiles['files']): Promise<void> {
  for (const [index, { file, original, text }] of files.entries()) {
    try {
      if ((await readFile(file, 'utf8')) !== original)
        throw new UserError('it has changed since it was read');
      await replaceFile(file, text);
    } catch (error) {
      const stuck: string[] = [];
      for (const own of files.slice(0, index))
        await replaceFile(own.file, own.original).catch(() => stuck.push(own.file));
      const state =
        stuck.length > 0 ? `Undo the edit of ${stuck.join(', ')} before you commit` : 'No file was changed';
      throw new UserError(`Cannot write ${file}: ${causeOf(error)}. ${state}`);
    }
  }
}

async function fix(paths: string[], options: FixOptions, io: Io): Promise<number> {
  if (paths.includes('')) throw new UserError('A path is empty');
  if (options.write && paths.includes(STANDARD_INPUT))
    throw new UserError('--write needs files, not standard input');
  const { operators, upgradeOptions } = await readWithReleases(options, io, () =>
    Promise.resolve({ inventories: [] }),
  );
  const fixAll = await operators[0].loadFix();
  const fixed = await fixAll(
    manifestsRequestOf(paths, options, io, upgradeOptions),
    upgradeOptions,
    operators,
  );
  if (options.write) await writeBack(fixed.files);
  else for (const file of fixed.files) io.out(file.diff());
  const report = buildReport(fixed.inventories, upgradeOptions, operators);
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
    .addOption(timeoutOption())
    .addHelpText('after', exitCodesAnd(EXAMPLES))
    .action(async (paths: string[], options: FixOptions) => exitWith(await fix(paths, options, io)));
}
