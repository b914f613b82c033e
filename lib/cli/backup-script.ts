import { readFileSync } from 'node:fs';
import path from 'node:path';
import { Command } from 'commander';
import { PACKAGE_ROOT } from '../model/util/package-root';
import type { Io } from './io';

const HELP = `
Examples:
  aso-ready backup-script > aso-backup.sh
  sh aso-backup.sh save my-backup --context prod     the top of the script explains the rest`;

export function backupScriptCommand(io: Io): Command {
  return new Command('backup-script')
    .description("print the plan's shell script that backs up and restores with your kubectl")
    .addHelpText('after', HELP)
    .action(() => io.out(readFileSync(path.join(PACKAGE_ROOT, 'bin', 'aso-backup.sh'), 'utf8')));
}
