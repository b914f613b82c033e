import { Option, type Command } from 'commander';
import type { Catalogue } from '../catalogue/catalogue';
import type { Inventory } from '../inventory/types';
import type { Verdict } from '../report/types';
import type { Choice } from '../report/upgrade';
import { openSources, readSources } from '../sources';
import { catalogueOf } from './catalogue-options';
import type { Io } from './io';
import { choiceOf, sourceRequestOf, withSourceOptions, type SourceOptions } from './source-options';

const EXIT_CODES: Record<Verdict, number> = { ready: 0, incomplete: 2, blocked: 3 };

interface Definition<Result, Format extends string> {
  build: (inventories: Inventory[], choice: Choice, catalogue: Catalogue) => Result;
  /** The first is the default. */
  formats: Record<Format, (result: Result) => string>;
  examples: string;
  io: Io;
  exitWith: (code: number) => void;
}

/** Makes a command read its sources, print a result, and exit by the verdict. */
export function withVerdict<Result extends { verdict: Verdict }, Format extends string>(
  command: Command,
  { build, formats, examples, io, exitWith }: Definition<Result, Format>,
): Command {
  const names = Object.keys(formats);
  return withSourceOptions(command)
    .argument('[path...]', 'manifest files and folders, or - for standard input (default: the cluster)')
    .addOption(new Option('-o, --output <format>', 'the output format').choices(names).default(names[0]))
    .addHelpText(
      'after',
      `\nExit codes: 0 ready, 1 could not run, 2 incomplete, 3 blocked.\n\nExamples:${examples}`,
    )
    .action(async (paths: string[], options: SourceOptions & { output: Format }) => {
      const catalogue = catalogueOf(options);
      const choice = choiceOf(options, catalogue);
      const sources = await openSources(sourceRequestOf(paths, options, io), catalogue);
      const result = build(await readSources(sources), choice, catalogue);
      io.out(formats[options.output](result));
      exitWith(EXIT_CODES[result.verdict]);
    });
}
