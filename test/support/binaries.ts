import path from 'node:path';
import { PACKAGE_ROOT } from '../../lib/model/util/package-root';
import { installEnvtest } from './envtest';
import { findExecutable, installFromConda } from './executables';

const CONDA_PREFIX = path.join(PACKAGE_ROOT, '.cache', 'conda');
const CONDA_PACKAGES = ['kubernetes-server=1.34', 'kubernetes-client=1.34', 'etcd'];
const ENVTEST_FOLDER = path.join(PACKAGE_ROOT, '.cache', 'envtest');

function findIn(folders?: string[]) {
  const [etcd, apiServer] = [findExecutable('etcd', folders), findExecutable('kube-apiserver', folders)];
  return etcd && apiServer ? { etcd, apiServer } : undefined;
}

function findInstalled() {
  const assets = process.env.KUBEBUILDER_ASSETS;
  if (assets && !findIn([assets]))
    throw new Error(`KUBEBUILDER_ASSETS (${assets}) lacks etcd or kube-apiserver`);
  return assets
    ? findIn([assets])
    : (findIn() ?? findIn([path.join(CONDA_PREFIX, 'bin')]) ?? findIn([ENVTEST_FOLDER]));
}

export async function controlPlaneBinaries() {
  if (!findInstalled()) installFromConda(CONDA_PREFIX, CONDA_PACKAGES);
  if (!findInstalled()) await installEnvtest(ENVTEST_FOLDER);
  return findInstalled()!;
}

/** Undefined where it is missing: envtest has no controller manager, and the tests that need one then skip. */
export function findTool(name: 'kubectl' | 'kube-controller-manager') {
  const folders = [
    process.env.KUBEBUILDER_ASSETS ?? [],
    path.join(CONDA_PREFIX, 'bin'),
    ENVTEST_FOLDER,
  ].flat();
  return findExecutable(name, folders) ?? findExecutable(name);
}

/** Vitest's global set-up: install once, before test files run side by side. */
export async function setup() {
  await import('./build-tools');
  if (!findTool('kubectl') || !findTool('kube-controller-manager'))
    installFromConda(CONDA_PREFIX, CONDA_PACKAGES);
  await controlPlaneBinaries();
}
