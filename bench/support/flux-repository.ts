import { operatorDeployment, resourceGroup, storageAccount } from '../../test/support/fixtures';
import { fluxKustomization, fluxSource, helmRelease, ORIGIN } from '../../test/support/gitops';
import type { Files } from '../../test/support/repository';
import { serviceChart } from './service-chart';

const STAGES = ['dev', 'test', 'staging', 'prod'];
const TEAMS = 23;
/** The first teams have three services, and the rest two. */
const LARGE_TEAMS = 16;
const OPERATOR_IMAGE = 'mcr.microsoft.com/k8s/azureserviceoperator';

export interface Builds {
  /** The folder of each Kustomization. */
  folders: string[];
  /** Each HelmRelease, with its values as Flux would pass them. */
  releases: { name: string; namespace: string; values: object }[];
}

const upTo = (amount: number) => Array.from({ length: amount }, (_, index) => index);
const teamName = (team: number) => `team${String(team).padStart(2, '0')}`;
const servicesOf = (team: number) =>
  ['api', 'web', 'jobs'].slice(0, team < LARGE_TEAMS ? 3 : 2).map((own) => `${teamName(team)}-${own}`);

function release(name: string, namespace: string, values: object) {
  return helmRelease(name, `./charts/${name}`, { releaseName: name, targetNamespace: namespace, values });
}

/** A folder's files, with the kustomization that lists them. */
function kustomization(folder: string, resources: Files, bases: string[] = [], patch?: object): Files {
  const patches = patch && [{ path: 'values.yaml', target: { kind: 'HelmRelease' } }];
  const files = {
    ...resources,
    ...(patch && { 'values.yaml': patch }),
    'kustomization.yaml': { resources: [...bases, ...Object.keys(resources)], ...(patches && { patches }) },
  };
  return Object.fromEntries(Object.entries(files).map(([name, content]) => [`${folder}/${name}`, content]));
}

function teamBase(namespace: string, services: string[]): Files {
  const releases = services.map((name) => [`${name}.yaml`, release(name, namespace, { replicas: 3 })]);
  return Object.assign(
    kustomization(`apps/${namespace}/base`, {
      'namespace.yaml': { apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } },
      'group.yaml': resourceGroup(namespace, { namespace }),
      ...Object.fromEntries(releases),
    }),
    ...services.map(serviceChart),
  );
}

function teamOverlay(namespace: string, folder: string, environment: string): Files {
  const { apiVersion, kind } = release('', '', {});
  const patch = { apiVersion, kind, metadata: { name: 'each' }, spec: { values: { environment } } };
  const spec = { owner: { name: namespace }, tags: { environment } };
  const archive = storageAccount(`${namespace}archive`, spec, { namespace });
  return kustomization(`apps/${namespace}/${folder}`, { 'archive.yaml': archive }, ['../base'], patch);
}

/**
 * Each root has 25 Kustomizations, and 62 or 63 HelmReleases. A quarter of the teams deploy the same everywhere,
 * a quarter have an overlay for each stage, and half have one for each cluster, with a variable that Flux substitutes.
 */
export function fluxRepository(roots: number): { files: Files; builds: Builds } {
  const files: Files = Object.assign(
    roots > 1 ? teamBase('tracing', ['tracing']) : {},
    ...upTo(TEAMS).map((team) => teamBase(teamName(team), servicesOf(team))),
  );
  const builds: Builds = { folders: [], releases: [] };
  for (const root of upTo(roots)) {
    const stage = STAGES[root % STAGES.length];
    const cluster = `${stage}-${Math.floor(root / STAGES.length)}`;
    const deployed: Files = {};
    function deploy(name: string, folder: string) {
      const postBuild = { substituteFrom: [{ kind: 'ConfigMap', name: 'settings' }] };
      deployed[`${name}.yaml`] = fluxKustomization(name, `./${folder}`, { postBuild });
      builds.folders.push(folder);
    }

    for (const team of upTo(TEAMS)) {
      const namespace = teamName(team);
      const folder = [cluster, 'base', cluster, stage][team % 4];
      if (folder !== 'base')
        Object.assign(files, teamOverlay(namespace, folder, folder === cluster ? '${cluster}' : stage));
      deploy(namespace, `apps/${namespace}/${folder}`);
      const values = { replicas: 3, ...(folder !== 'base' && { environment: folder }) };
      builds.releases.push(...servicesOf(team).map((name) => ({ name, namespace, values })));
    }

    const isTraced = root % 2 === 1;
    const operator = operatorDeployment(
      'azureserviceoperator-system',
      `${OPERATOR_IMAGE}:v2.${19 - (root % 4)}.0`,
    );
    const bases = isTraced ? ['../../apps/tracing/base'] : [];
    Object.assign(files, kustomization(`infrastructure/${stage}`, { 'aso.yaml': operator }, bases));
    deploy('infrastructure', `infrastructure/${stage}`);
    if (isTraced) builds.releases.push({ name: 'tracing', namespace: 'tracing', values: { replicas: 3 } });

    const sync = [
      fluxSource('GitRepository', 'flux-system', ORIGIN),
      fluxKustomization('flux-system', `./clusters/${cluster}`),
    ];
    const metadata = { name: 'settings', namespace: 'flux-system' };
    const settings = { apiVersion: 'v1', kind: 'ConfigMap', metadata, data: { cluster } };
    Object.assign(
      files,
      kustomization(`clusters/${cluster}/flux-system`, { 'gotk-sync.yaml': sync }),
      kustomization(`clusters/${cluster}`, { 'settings.yaml': settings, ...deployed }, ['flux-system']),
    );
    builds.folders.push(`clusters/${cluster}`);
  }
  return { files, builds };
}
