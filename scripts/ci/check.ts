import path from 'node:path';
import { Readable } from 'node:stream';
import { inspect } from 'node:util';
import { split } from 'shlex';
import { loadOperators } from '../../lib/cli/operators';
import { COULD_NOT_RUN, run } from '../../lib/cli/run';
import { rulesOf } from '../../lib/engine/all-rules';
import { CHANGE_RULES } from '../../lib/engine/base/change-findings';
import type { Report } from '../../lib/model/report';
import { UserError } from '../../lib/model/util/user-error';
import { REPORT_FORMATS } from '../../lib/output';
import { textOf } from '../../lib/output/pieces';
import { annotationsOf } from './annotations';
import { fetchBase } from './base';
import { input, log, type PullRequest, type Service } from './service';

/** GitHub drops a summary of more than 1 MiB. */
const MAX_SUMMARY_BYTES = 1_000_000;

function targetFlags(): string[] {
  const target = input('target');
  if (/^\d+\.[1-9]$/.test(target))
    throw new UserError(
      `YAML reads ${target}0 as ${target}. Write the target as v${target}0, or as v${target}`,
    );
  return target ? [`--target=${target}`] : [];
}

function baseFlags(pullRequest: PullRequest | null): string[] {
  const branch = input('base');
  const change = branch ? { branch } : pullRequest;
  return change && branch !== 'none' ? [`--base=${fetchBase(change)}`] : [];
}

function ownFlags(): string[] {
  try {
    return split(input('args'));
  } catch (error) {
    throw new UserError(`Cannot read args: ${(error as Error).message}`);
  }
}

function summaryOf(report: Report): string {
  const whole = textOf(REPORT_FORMATS.markdown.write(report, {}));
  return Buffer.byteLength(whole) <= MAX_SUMMARY_BYTES
    ? whole
    : textOf(REPORT_FORMATS.comment.write(report, {}));
}

/** Checks once, and writes every format from that one report. */
async function check(service: Service): Promise<number> {
  const pullRequest = service.enter();
  const paths = (input('path') || '.').split(/\s*\n\s*/);
  const flags = [...targetFlags(), ...ownFlags(), ...baseFlags(pullRequest)];
  let json = '';
  let lastWords = '';
  const code = await run(['check', ...flags, '--output=json', '--', ...paths], {
    stdin: Readable.from([]),
    out: (text) => (json += text),
    err: (text) => log((lastWords = text)),
  });
  if (code === COULD_NOT_RUN) {
    console.log(service.annotation({ level: 'error', title: 'aso-ready', message: lastWords.trim() }));
    return code;
  }

  const report = JSON.parse(json) as Report;
  const rules = [...rulesOf(report, loadOperators()), ...(report.gate?.base ? CHANGE_RULES : [])];
  const options = { root: process.cwd().replaceAll(path.sep, '/'), rules };
  const sarif = textOf(REPORT_FORMATS.sarif.write(report, options));
  log(textOf(REPORT_FORMATS.table.write(report, options)));
  for (const annotation of annotationsOf(sarif)) console.log(service.annotation(annotation));
  service.publish({ verdict: report.verdict, code, summary: summaryOf(report), sarif });
  return code;
}

/** Returns the exit code. No error may reach the log by itself, since its text could quote the repository. */
export function checkIn(service: Service): Promise<number> {
  return check(service).catch((error: unknown) => {
    const message = error instanceof UserError ? error.message : inspect(error);
    console.log(service.annotation({ level: 'error', title: 'aso-ready', message }));
    return COULD_NOT_RUN;
  });
}
