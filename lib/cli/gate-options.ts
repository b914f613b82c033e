import { Option, type Command } from 'commander';
import { baselineSchema, withGate, type Baseline } from '../engine/report/gate';
import type { Gate, Report } from '../model/report';
import { parseJson } from '../model/util/json';
import { readNamedFile } from '../model/util/read-text';
import { UserError } from '../model/util/user-error';

const MAX_BASELINE_MEGABYTES = 256;

export interface GateOptions extends Pick<Gate, 'failOn'> {
  baseline?: string;
}

export function withGateOptions(command: Command): Command {
  return command
    .option('--baseline <report>', 'fail only on findings that this JSON report lacks')
    .addOption(
      new Option('--fail-on <severity>', 'the least severity that exits 3')
        .choices(['blocker', 'warning'])
        .default('blocker'),
    );
}

async function readBaseline(file: string): Promise<Baseline> {
  const { data } = baselineSchema.safeParse(
    parseJson(await readNamedFile(file, 'the baseline', MAX_BASELINE_MEGABYTES)),
  );
  if (data) return data;
  throw new UserError(`The baseline ${file} is not a report; make one with: aso-ready check -o json`);
}

/** Reads the baseline first, so that a bad one costs no scan. */
export async function gateOf({ failOn, baseline }: GateOptions): Promise<(report: Report) => Report> {
  const known = baseline === undefined ? undefined : await readBaseline(baseline);
  return (report) => withGate(report, failOn, known);
}
