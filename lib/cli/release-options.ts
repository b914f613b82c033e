import type { Command } from 'commander';
import { readReleases } from '../engine/read-releases';
import type { UpgradeOptions } from '../model/options';
import { parseRelease } from '../model/release';
import { UserError } from '../model/util/user-error';
import type { AllOperators } from '../operators/operator';
import { collect } from './flags';
import { readWaivers, waiversOption } from './waiver-options';

export interface ReleaseOptions {
  waivers?: string;
  from?: string[];
  target?: string[];
  kubeVersion?: string;
}

export function withReleaseOptions(command: Command): Command {
  return command
    .option(
      '--target <release>',
      'the release to upgrade to (default: the newest whose schemas are known); repeat as NAME@RELEASE for another operator',
      collect,
    )
    .option(
      '--from <release>',
      'the installed release (default: what the cluster says); repeats likewise',
      collect,
    )
    .option('--kube-version <version>', "the Kubernetes version to check against (default: the cluster's)")
    .addOption(waiversOption());
}

function readKubeVersion(text: string): string {
  const version = parseRelease(text);
  if (version?.startsWith('v1.')) return version;
  throw new UserError(`${JSON.stringify(text)} is not a version of Kubernetes; write one like 1.33`);
}

export async function upgradeOptionsOf(
  options: ReleaseOptions,
  operators: AllOperators,
): Promise<UpgradeOptions> {
  const { kubeVersion } = options;
  return {
    ...readReleases(options, operators),
    kubeVersion: kubeVersion === undefined ? undefined : readKubeVersion(kubeVersion),
    waivers: await readWaivers(options.waivers),
  };
}
