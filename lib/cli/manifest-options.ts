import type { Command } from 'commander';
import type { UpgradeOptions } from '../model/options';
import { UserError } from '../model/util/user-error';
import type { ManifestsRequest } from '../sources/manifests';
import { collect } from './flags';
import type { Io } from './io';
import { progressReporter } from './progress';

export interface ManifestOptions {
  exclude?: string[];
  values?: string[];
  set?: string[];
  timeout?: number;
}

export function withManifestOptions(command: Command): Command {
  return command
    .option('--exclude <pattern>', 'skip this in a folder, as .gitignore would; repeat for several', collect)
    .option('--values <file>', "values for a chart that is named, as Helm's; repeat for several", collect)
    .option('--set <key=value>', 'one value for such a chart; repeat for several', collect);
}

/** Where no path is named. */
export function refuseManifestOptions(options: ManifestOptions): void {
  const flag = (['exclude', 'values', 'set'] as const).find((name) => options[name]);
  if (flag) throw new UserError(`--${flag} needs a folder to read`);
}

export function manifestsRequestOf(
  paths: string[],
  { exclude, values, set, timeout }: ManifestOptions,
  io: Io,
  { from, target, kubeVersion }: UpgradeOptions,
): ManifestsRequest {
  const onProgress = progressReporter(io);
  const build = { values, set, from, target, kubeVersion, timeoutSeconds: timeout, onProgress };
  return { paths, exclude, standardInput: io.stdin, ...build };
}
