import { readFileSync } from 'node:fs';
import path from 'node:path';
import { chartFiles, checkRepository, ORIGIN } from './gitops';
import type { Files } from './repository';

const IN_CLUSTER = { server: 'https://kubernetes.default.svc', namespace: 'team' };

/** Its source is in this repository, unless it has another `repoURL`. A list makes several sources. */
export function application(name: string, source: object | object[], destination: object = IN_CLUSTER) {
  const [first, ...more] = [source]
    .flat()
    .map((own) => ({ repoURL: ORIGIN, targetRevision: 'HEAD', ...own }));
  const sources = Array.isArray(source) ? { sources: [first, ...more] } : { source: first };
  return {
    apiVersion: 'argoproj.io/v1alpha1',
    kind: 'Application',
    metadata: { name, namespace: 'argocd' },
    spec: { project: 'default', destination, ...sources },
  };
}

export function applicationSet(generators: object[], template: ReturnType<typeof application>, spec = {}) {
  return {
    ...template,
    kind: 'ApplicationSet',
    metadata: { name: 'set', namespace: 'argocd' },
    spec: {
      generators,
      template: { metadata: { name: template.metadata.name }, spec: template.spec },
      ...spec,
    },
  };
}

export const REMOVED = 'v1api20231001';
export const CURRENT = 'v1api20240901';
export const UPGRADE = ['--from', '2.17', '--target', '2.18'];

const AKS_TEMPLATE = `apiVersion: containerservice.azure.com/{{ .Values.api }}
kind: ManagedCluster
metadata:
  name: {{ .Release.Name }}{{ .Values.suffix }}
spec:
  location: westeurope
  owner:
    name: rg
`;

export const AKS_CHART = chartFiles('charts/aks', { 'aks.yaml': AKS_TEMPLATE }, { api: CURRENT });

export const ASO_CHART = {
  repoURL: 'https://raw.githubusercontent.com/Azure/azure-service-operator/main/v2/charts',
  chart: 'azure-service-operator',
};

/** Checks `apps/`. `blockers` has the line of text at which each points. */
export async function checkApps(files: Files, flags = UPGRADE, inside = 'apps') {
  const checked = await checkRepository(files, flags, inside);
  const { report, folder } = checked;
  const blockers = report.findings
    .filter(({ severity }) => severity === 'blocker')
    .map(({ location }) => {
      const file = String(location?.file);
      const line = readFileSync(file, 'utf8').split('\n')[Number(location?.line) - 1];
      return `${path.relative(folder, file)}: ${line?.trim()}`;
    });
  const deployed = report.resources.map(({ namespace, name }) => `${namespace}/${name}`).sort();
  return { ...checked, blockers: blockers.sort(), deployed };
}
