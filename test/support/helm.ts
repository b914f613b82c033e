import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { loadAll } from 'js-yaml';
import { PACKAGE_ROOT } from '../../lib/model/util/package-root';
import { HELM } from './build-tools';
import { findExecutable, installFromConda } from './executables';
import type { Manifest } from './fixtures';
import { scratchFile, scratchFolder } from './scratch';

export { HELM };

export const CHART = path.join(PACKAGE_ROOT, 'deploy', 'chart');

const CONDA_PREFIX = path.join(PACKAGE_ROOT, '.cache', 'helm');

/** One release of Helm, for what differs between them. Undefined where it cannot be had. */
export function helmRelease(version: string) {
  const prefix = `${CONDA_PREFIX}-${version}`;
  const find = () => findExecutable('helm', [path.join(prefix, 'bin')]);
  if (!find()) installFromConda(prefix, [`kubernetes-helm=${version}`]);
  return find();
}

/** Runs Helm on the chart. It gets none of the developer's environment, whose HELM_KUBE… could name a cluster. */
export function helm(args: string[], values: object) {
  const home = scratchFolder();
  const env = { HOME: home, KUBECONFIG: path.join(home, 'absent') } as unknown as NodeJS.ProcessEnv;
  const file = scratchFile(JSON.stringify(values), 'values.json');
  return spawnSync(HELM!, [...args, CHART, '--values', file], { env, encoding: 'utf8' });
}

export function render(values: object) {
  const { status, stdout, stderr } = helm(['template', 'aso-ready'], values);
  if (status !== 0) throw new Error(stderr);
  return loadAll(stdout).filter(Boolean) as Manifest[];
}
