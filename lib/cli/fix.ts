import { isUtf8 } from 'node:buffer';
import { readFile } from 'node:fs/promises';
import { Command } from 'commander';
import type { FileToFix } from '../operators/aso/fix';
import { estateOf } from '../operators/aso/fix/other-files';
import { withoutReferencesNamed } from '../operators/aso/fix/named-references';
import { inventoryOf } from '../sources/files/manifests/inventory';
import type { JudgedFile } from '../sources/files/manifests/checked-file';
import { buildReport } from '../engine/report/build';
import { formatTable } from '../output/table';
import { exitCodeOf } from '../engine/report/gate';
import { causeOf, decodeText } from '../model/util/read-text';
import { replaceFile } from '../model/util/replace-file';
import { UserError } from '../model/util/user-error';
import { judgeText, readFiles } from '../sources/files';
import { STANDARD_INPUT } from '../sources/files/find-files';
import { dataFolderOption } from './catalogue-options';
import { prepareReleases, withFetchOptions, type FetchOptions } from './fetch';
import type { Io } from './io';
import { withReleaseOptions, type ReleaseOptions } from './release-options';
import { excludeOption } from './source-options';
import { exitCodesAnd } from './verdict-command';

const EXAMPLES = `
  aso-ready fix manifests/ --from 2.14 --target 2.20           print the diff
  aso-ready fix manifests/ --from 2.14 --target 2.20 --write   change the files`;

interface FixOptions extends ReleaseOptions, FetchOptions {
  write: boolean;
  exclude?: string[];
}

async function writeBack({ file, text: original }: FileToFix, text: string): Promise<void> {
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
  const [{ fixFiles }, { formatFixSummary }] = await Promise.all([
    import('../operators/aso/fix'),
    import('../operators/aso/fix/summary'),
  ]);
  const { catalogue, choice } = await prepareReleases(options, io);

  const contents = new Map<JudgedFile, Buffer>();
  const request = { paths, exclude: options.exclude, standardInput: io.stdin };
  const reading = await readFiles(request, catalogue, (judged, bytes) => {
    if (judged.resources.length > 0) contents.set(judged, bytes);
  });
  const files = [...contents].map(([judged, bytes]) => {
    const isExact = isUtf8(bytes);
    return { judged, file: judged.file, isExact, text: isExact ? bytes.toString() : decodeText(bytes) };
  });
  const fixed = fixFiles(files, estateOf(reading, choice, catalogue));

  const results = new Map<JudgedFile, JudgedFile>();
  for (const [file, { text, diff }] of fixed) {
    if (text === file.text) continue;
    if (options.write) await writeBack(file, text);
    else io.out(diff());
    results.set(file.judged, judgeText(text, file.file, catalogue));
  }
  const after = inventoryOf(
    {
      ...reading,
      files: withoutReferencesNamed(
        reading.files.map((file) => results.get(file) ?? file),
        fixed,
      ),
    },
    catalogue,
  );
  const report = buildReport([after], choice, catalogue);
  // Without --write, standard output is the diff alone.
  (options.write ? io.out : io.err)(`${formatFixSummary(fixed, options.write)}${formatTable(report)}`);
  return exitCodeOf(report);
}

export function fixCommand(io: Io, exitWith: (code: number) => void): Command {
  return withFetchOptions(withReleaseOptions(new Command('fix')))
    .description('migrate manifests to the target; prints a diff unless --write')
    .argument('<path...>', 'manifest files and folders')
    .option('--write', 'change the files', false)
    .addOption(excludeOption())
    .addOption(dataFolderOption())
    .addHelpText('after', exitCodesAnd(EXAMPLES))
    .action(async (paths: string[], options: FixOptions) => exitWith(await fix(paths, options, io)));
}
