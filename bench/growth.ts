import { dump } from 'js-yaml';
import { managedCluster, resourceGroup, roleAssignment, windowsProfile } from '../test/support/fixtures';
import { git } from '../test/support/gitops';
import { scratchFolder } from '../test/support/scratch';
import { inTurns, timeRow, type Comparison } from './measure';
import { manifestsOf, yamlOf } from './support/manifest-files';
import { timeCheck } from './support/processes';
import { several } from './support/team';

const FACTOR = 10;
const REPOSITORY = 'https://git.example.test/platform';

interface Input {
  files: Record<string, string>;
  resources: number;
}

const inOneFile = (manifests: object[]): Input => ({
  files: { 'all.yaml': yamlOf(manifests) },
  resources: manifests.length,
});

/** Of one resource group, each with a removed version and a retyped field. */
const blocked = (size: number) => [
  resourceGroup(),
  ...several(size, (index) => managedCluster('v1api20231001', windowsProfile(), `aks-${index}`)),
];

function withWaivers(size: number): Input {
  const { files, resources } = inOneFile([
    resourceGroup(),
    ...several(size, (index) => managedCluster('v1api20231001', {}, `aks-${index}`)),
  ]);
  const waivers = several(size, (index) => ({
    rule: 'version-removed',
    name: `aks-${index}`,
    reason: 'Moves later',
    expires: '2999-01-01',
  }));
  return { files: { ...files, '.aso-ready.yaml': dump({ waivers }) }, resources };
}

/** Argo CD reads a folder without a tool, whose time would hide ours. */
function roots(size: number): Input {
  const files = several(size, (index) => {
    const name = `prod-${index}`;
    const source = { repoURL: REPOSITORY, path: `apps/${name}` };
    const application = {
      apiVersion: 'argoproj.io/v1alpha1',
      kind: 'Application',
      metadata: { name, namespace: 'argocd' },
      spec: { source, destination: { server: 'https://kubernetes.default.svc' } },
    };
    return [
      [`clusters/${name}/application.yaml`, dump(application)],
      [`clusters/${name}/group.yaml`, dump(resourceGroup(name))],
      [`apps/${name}/all.yaml`, yamlOf([resourceGroup(), managedCluster('v1api20231001')])],
    ];
  });
  return { files: Object.fromEntries(files.flat()), resources: 3 * size };
}

/** A role assignment can have any owner, so only these make a chain of any length. */
function chain(depth: number): Input {
  const ownerOf = (index: number) =>
    index === 0
      ? { group: 'resources.azure.com', kind: 'ResourceGroup', name: 'rg' }
      : { group: 'authorization.azure.com', kind: 'RoleAssignment', name: `role-${index - 1}` };
  return inOneFile([
    resourceGroup(),
    ...several(depth, (index) => roleAssignment(`role-${index}`, ownerOf(index))),
  ]);
}

function aFileEach(size: number): Input {
  const files = manifestsOf(size).map((own) => [
    `${own.metadata.namespace}/${own.metadata.name}.yaml`,
    dump(own),
  ]);
  return { files: Object.fromEntries(files), resources: size };
}

export const GROWING: Record<string, [size: number, make: (size: number) => Input]> = {
  files: [3000, aFileEach],
  objects: [5000, (size) => inOneFile(manifestsOf(size))],
  findings: [4000, (size) => inOneFile(blocked(size / 2))],
  waivers: [2000, withWaivers],
  roots: [300, roots],
  'levels of owners': [3000, chain],
};

export async function benchGrowth(): Promise<Comparison[]> {
  const rows = [];
  for (const [what, [size, make]] of Object.entries(GROWING)) {
    const checks = [FACTOR * size, size].map(make).map(({ files, resources }) => {
      const folder = scratchFolder(files);
      git(folder, 'init', '--quiet');
      git(folder, 'remote', 'add', 'origin', REPOSITORY);
      const waivers = '.aso-ready.yaml' in files ? ['--waivers', `${folder}/.aso-ready.yaml`] : [];
      return () => timeCheck([folder, ...waivers], resources);
    });
    const [large, small] = await inTurns(...checks);
    const work = `check, ${(FACTOR * size).toLocaleString('en')} ${what}`;
    rows.push(timeRow(work, large, 'a tenth of them', small, 11));
  }
  return rows;
}
