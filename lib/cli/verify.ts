import { setTimeout as sleep } from 'node:timers/promises';
import { Command, InvalidArgumentError, Option } from 'commander';
import { unreachableInventory } from '../model/create-inventory';
import type { Inventory } from '../model/inventory';
import { UserError } from '../model/util/user-error';
import { mayMend, VERIFY_EXIT_CODES, type Verification } from '../model/verification';
import type { AllOperators } from '../operators/operator';
import { formatJson } from '../output/json';
import {
  describeProgress,
  formatVerificationMarkdown,
  formatVerificationTable,
} from '../output/verification';
import { readSources } from '../sources';
import { readSnapshot } from '../sources/snapshot';
import type { Source } from '../sources/source';
import { collect, dataFolderOption, operatorsOf, outputOption } from './flags';
import type { Io } from './io';
import { upgradeOptionsOf, type ReleaseOptions } from './release-options';
import { openChosen, timeoutOption, withClusterOptions, type SourceOptions } from './source-options';
import { waiversOption } from './waiver-options';

const HELP = `
Exit codes: 0 passed, 1 could not run, 2 incomplete, 3 failed.

Examples:
  aso-ready snapshot > before.json               before the upgrade
  aso-ready verify --target 2.20 --before before.json --wait 15m`;

const FORMATS = { table: formatVerificationTable, json: formatJson, markdown: formatVerificationMarkdown };

const MAX_WAIT_HOURS = 24;
const LEAST_PAUSE_MS = 2000;
const REPEAT_PROGRESS_MS = 60_000;

interface VerifyOptions extends SourceOptions, ReleaseOptions {
  before?: string;
  /** In milliseconds. */
  wait?: number;
  rolloutOnly?: boolean;
  output: keyof typeof FORMATS;
}

function parseDuration(text: string): number {
  const match = /^(?=\d)(?:(\d+)h)?(?:(\d+)m)?(?:(\d+)s)?$/.exec(text);
  const [, hours = 0, minutes = 0, seconds = 0] = match ?? [];
  const total = Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds);
  if (match && total <= MAX_WAIT_HOURS * 3600) return total * 1000;
  throw new InvalidArgumentError(`Write it like 90s, 15m or 1h30m, up to ${MAX_WAIT_HOURS}h.`);
}

async function readBefore(file: string, io: Io, operators: AllOperators): Promise<Inventory[]> {
  if (file === '') throw new UserError('The path of --before is empty');
  const inventories = await readSnapshot(file, io.stdin, operators);
  if (inventories.every(({ type }) => type === 'cluster')) return inventories;
  throw new UserError(`${file} is not a snapshot of a cluster`);
}

/** A cluster that has answered once is waited for, like all else that an upgrade interrupts. */
async function readAgain(source: Source): Promise<Inventory[]> {
  return source.read().catch((error: unknown) => {
    if (!(error instanceof UserError)) throw error;
    return [unreachableInventory(source, error.message)];
  });
}

async function verifyUntil(
  waitMs: number,
  sources: Source[],
  judge: (inventories: Inventory[]) => Verification,
  { err }: Io,
): Promise<Verification> {
  const start = Date.now();
  const said = { lines: '', at: 0 };
  for (let isFirst = true; ; isFirst = false) {
    const lookedAt = Date.now();
    const verification = judge(
      isFirst ? await readSources(sources) : (await Promise.all(sources.map(readAgain))).flat(),
    );
    const [now, awaited] = [Date.now(), verification.sources.filter(mayMend)];
    const left = start + waitMs - now;
    if (awaited.length === 0 || left <= 0) {
      if (awaited.length > 0)
        err(
          waitMs > 0
            ? 'The time of --wait has run out.\n'
            : 'This may pass later: add --wait 15m to keep checking.\n',
        );
      else if (waitMs > 0 && verification.verdict !== 'passed') err('Waiting will not fix this.\n');
      return verification;
    }
    const lines = awaited.map(describeProgress);
    if (lines.join() !== said.lines || now - said.at >= REPEAT_PROGRESS_MS) {
      for (const line of lines) err(`Waiting, ${Math.round((now - start) / 1000)} s. ${line}\n`);
      Object.assign(said, { lines: lines.join(), at: now });
    }
    // A large cluster is left alone for as long as it took to read.
    await sleep(Math.min(left, Math.max(LEAST_PAUSE_MS, now - lookedAt)));
  }
}

async function verify(options: VerifyOptions, io: Io): Promise<Verification> {
  const operators = operatorsOf(options, io);
  const [main, ...others] = operators;
  const { target, ...rest } = await upgradeOptionsOf(options, operators);
  if (target === undefined) throw new UserError(`--target must name a release of ${main.title}`);
  const before = options.before === undefined ? null : await readBefore(options.before, io, operators);
  const { discover, start } = await main.loadVerifier();
  const sources = await openChosen([], options, io, [{ ...main, discover }, ...others]);
  const request = { options: { ...rest, target }, before, isRolloutOnly: options.rolloutOnly === true };
  return verifyUntil(options.wait ?? 0, sources, start(request, operators), io);
}

export function verifyCommand(io: Io, exitWith: (code: number) => void): Command {
  const command = new Command('verify')
    .description('check that an upgrade has worked')
    .requiredOption('--target <release>', 'the release that should be running', collect)
    .option('--before <snapshot>', 'a snapshot from before the upgrade, to see what is gone or worse')
    .option('--wait <duration>', 'look again for this long, such as 15m, while time may help', parseDuration)
    .addOption(
      new Option('--rollout-only', 'check only the operator, its CRDs and its webhook').conflicts('before'),
    )
    .option('--from <release>', 'the running release, where no Deployment names it', collect);
  return withClusterOptions(command)
    .addOption(timeoutOption())
    .addOption(waiversOption())
    .addOption(dataFolderOption())
    .addOption(outputOption(Object.keys(FORMATS)))
    .addHelpText('after', HELP)
    .action(async (options: VerifyOptions) => {
      const verification = await verify(options, io);
      io.out(FORMATS[options.output](verification));
      exitWith(VERIFY_EXIT_CODES[verification.verdict]);
    });
}
