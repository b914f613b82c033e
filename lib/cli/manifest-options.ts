import { existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import type { Command } from 'commander';
import type { UpgradeOptions } from '../model/options';
import { UserError } from '../model/util/user-error';
import type { ManifestsRequest } from '../sources/manifests';
import { shownAddress } from '../model/address';
import type { RemoteAccess } from '../sources/render/remote/remotes';
import { collect, type CatalogueOptions } from './flags';
import type { Io } from './io';
import { fetchReporter, progressReporter } from './progress';

export interface ManifestOptions extends CatalogueOptions {
  exclude?: string[];
  values?: string[];
  set?: string[];
  repo?: string[];
  fetch?: boolean;
  timeout?: number;
}

export function withManifestOptions(command: Command): Command {
  return command
    .option('--exclude <pattern>', 'skip this in a folder, as .gitignore would; repeat for several', collect)
    .option('--values <file>', "values for a chart that is named, as Helm's; repeat for several", collect)
    .option('--set <key=value>', 'one value for such a chart; repeat for several', collect)
    .option(
      '--repo <url=dir>',
      'read that repository from this checkout or folder of charts; repeat for several',
      collect,
    );
}

/** Where no path is named. */
export function refuseManifestOptions(options: ManifestOptions): void {
  const flag = (['exclude', 'values', 'set', 'repo'] as const).find((name) => options[name]);
  if (flag) throw new UserError(`--${flag} needs a folder to read`);
}

/** Not checked by the flag's parser, whose error would quote the address with its password. */
function checkoutOf(text: string): RemoteAccess['checkouts'][number] {
  const [, url, written] = /^(.+)=(.+)$/s.exec(text) ?? [];
  if (!url || !written)
    throw new UserError('--repo takes URL=DIR, such as https://github.com/acme/apps=../apps');
  // The shell leaves a tilde there alone.
  const folder = written.replace(/^~(?=\/|$)/, homedir);
  if (existsSync(folder) && statSync(folder).isDirectory()) return { url, folder };
  throw new UserError(`What --repo names for ${shownAddress(url)} is no folder`);
}

function accessOf({ repo = [], fetch, dataDir, timeout }: ManifestOptions, io: Io): RemoteAccess | undefined {
  if (!fetch && repo.length === 0) return undefined;
  return {
    checkouts: repo.map(checkoutOf),
    mayFetch: fetch ?? false,
    dataFolder: dataDir,
    seconds: timeout,
    onFetch: fetchReporter(io),
  };
}

export function manifestsRequestOf(
  paths: string[],
  options: ManifestOptions,
  io: Io,
  { from, target, kubeVersion }: UpgradeOptions,
): ManifestsRequest {
  const { exclude, values, set, timeout } = options;
  const onProgress = progressReporter(io);
  const build = { values, set, from, target, kubeVersion, timeoutSeconds: timeout, onProgress };
  return { paths, exclude, standardInput: io.stdin, access: accessOf(options, io), ...build };
}
