import { execFileSync } from 'node:child_process';
import './build-tools';
import { checkFolder, folderOf, type Files } from './repository';

export const ORIGIN = 'https://git.example.test/platform/fleet.git';

export function git(folder: string, ...args: string[]) {
  const who = ['-c', 'user.name=test', '-c', 'user.email=test@example.test', '-c', 'commit.gpgsign=false'];
  return execFileSync('git', [...who, ...args], { cwd: folder, encoding: 'utf8', stdio: 'pipe' }).trim();
}

/** A Git repository whose remote is ORIGIN, with nothing committed yet. */
export function repositoryOf(files: Files) {
  const folder = folderOf(files);
  git(folder, 'init', '-qb', 'main');
  git(folder, 'remote', 'add', 'origin', ORIGIN);
  return folder;
}

/** Builds and checks a new repository, or the folder `inside` it. */
export async function checkRepository(files: Files, flags: string[] = [], inside = '') {
  const folder = repositoryOf(files);
  return { folder, ...(await checkFolder(folder, flags, inside)) };
}

export function chartFiles(
  folder: string,
  templates: Record<string, string>,
  values = {},
  chart = {},
): Files {
  const name = folder.replace(/.*\//, '');
  return {
    [`${folder}/Chart.yaml`]: { apiVersion: 'v2', name, version: '0.1.0', ...chart },
    [`${folder}/values.yaml`]: values,
    ...Object.fromEntries(
      Object.entries(templates).map(([file, text]) => [`${folder}/templates/${file}`, text]),
    ),
  };
}

function fluxObject(group: string, kind: string, name: string, spec: object) {
  const apiVersion = `${group}.toolkit.fluxcd.io/${group === 'helm' ? 'v2' : 'v1'}`;
  return {
    apiVersion,
    kind,
    metadata: { name, namespace: 'flux-system' },
    spec: { interval: '10m', ...spec },
  };
}

const BOOTSTRAP = { kind: 'GitRepository', name: 'flux-system' };

export function fluxKustomization(name: string, path: string, spec = {}) {
  return fluxObject('kustomize', 'Kustomization', name, { path, prune: true, sourceRef: BOOTSTRAP, ...spec });
}

/** Of a chart in this repository, unless `chartSpec` has another `sourceRef`. */
export function helmRelease(name: string, chart: string, spec = {}, chartSpec = {}) {
  const template = { spec: { chart, sourceRef: BOOTSTRAP, ...chartSpec } };
  return fluxObject('helm', 'HelmRelease', name, { chart: template, ...spec });
}

export function fluxSource(kind: string, name: string, url: string, spec = {}) {
  return fluxObject('source', kind, name, { url, ...spec });
}
