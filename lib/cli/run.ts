import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import type { Catalogue } from '../catalogue/catalogue';
import { UserError } from '../model/util/user-error';
import { printable } from '../model/util/words';
import { backupScriptCommand } from './backup-script';
import { catalogueCommand } from './catalogue';
import { changelogCommand } from './changelog';
import { checkCommand } from './check';
import { diffCommand } from './diff';
import { explainCommand } from './explain';
import { fixCommand } from './fix';
import { inventoryCommand } from './inventory';
import type { Io, Streams } from './io';
import { loadOperators } from './operators';
import { planCommand } from './plan';
import { serveCommand } from './serve';
import { snapshotCommand } from './snapshot';
import { verifyCommand } from './verify';

export const COULD_NOT_RUN = 1;

const HELP = `
Examples:
  aso-ready serve --demo                         the dashboard, on an invented cluster
  aso-ready check --target 2.20                  the verdict on the current kube context
  aso-ready check manifests/                     the verdict on files and folders
  aso-ready plan --help                          more about one command`;

function versionLine({ releases }: Catalogue): string {
  const [newest, withSchemas] = [releases.at(-1), releases.findLast(({ hasSchemas }) => hasSchemas)];
  return `${manifest.version} (knows ASO up to ${newest?.version}, and its schemas up to ${withSchemas?.version})\n`;
}

/** Runs the command and returns its exit code. */
export async function run(args: string[], streams: Streams, operators = loadOperators): Promise<number> {
  const io: Io = { ...streams, loadOperators: operators };
  let exitCode = 0;
  const program = new Command(manifest.name)
    .description(manifest.description)
    .option('-V, --version', "print the version, and the catalogue's newest release")
    // Not `.version()`, whose text would cost every command a reading of the catalogue.
    .on('option:version', () => {
      io.out(versionLine(operators()[0].catalogue));
      throw new CommanderError(0, 'commander.version', manifest.version);
    })
    .addHelpText('after', HELP)
    .configureOutput({ writeOut: io.out, writeErr: io.err })
    .exitOverride();
  const exitWith = (code: number): void => void (exitCode = code);
  for (const command of [
    serveCommand(io),
    checkCommand(io, exitWith),
    explainCommand(io),
    planCommand(io, exitWith),
    inventoryCommand(io, exitWith),
    verifyCommand(io, exitWith),
    backupScriptCommand(io),
    fixCommand(io, exitWith),
    snapshotCommand(io),
    diffCommand(io, exitWith),
    changelogCommand(io),
    catalogueCommand(io),
  ]) {
    program.addCommand(command);
    for (const member of [command, ...command.commands]) member.copyInheritedSettings(program);
  }

  try {
    await program.parseAsync(args, { from: 'user' });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode;
    if (!(error instanceof UserError)) throw error;
    io.err(`error: ${printable(error.message)}\n`);
    return COULD_NOT_RUN;
  }
}
