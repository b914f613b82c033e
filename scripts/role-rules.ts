import path from 'node:path';
import { dump } from 'js-yaml';
import type { Catalogue } from '../lib/catalogue/catalogue';
import { CLUSTER_API } from '../lib/model/managed-by';
import { PACKAGE_ROOT } from '../lib/model/util/package-root';
import { CAPZ_GROUP } from '../lib/operators/aso/conventions';
import { GROUP as TEMPLATE_GROUP } from '../lib/operators/template/keys';

export const ROLE_RULES_FILE = path.join(PACKAGE_ROOT, 'deploy', 'chart', 'role-rules.yaml');

const CAPZ_HOSTS = ['cluster', 'controlplane', 'machinepool'].flatMap((name) => [
  `azureasomanaged${name}s`,
  `azureasomanaged${name}templates`,
]);

/** By name, since these groups hold more than a scan reads. */
const OTHER_RESOURCES: Record<string, string[]> = {
  '': ['namespaces', 'services'],
  apps: ['deployments'],
  'admissionregistration.k8s.io': ['mutatingwebhookconfigurations'],
  'apiextensions.k8s.io': ['customresourcedefinitions'],
  'discovery.k8s.io': ['endpointslices'],
  [TEMPLATE_GROUP]: ['templates', 'templateinstances'],
  'helm.toolkit.fluxcd.io': ['helmreleases'],
  'kustomize.toolkit.fluxcd.io': ['kustomizations'],
  'argoproj.io': ['applications'],
  [CLUSTER_API.group]: ['clusters'],
  [CAPZ_GROUP]: CAPZ_HOSTS,
};

/** The reading rules of the chart's ClusterRole. RBAC has no `*.azure.com`, so each of ASO's groups is named. */
export function formatRoleRules({ kinds }: Pick<Catalogue, 'kinds'>): string {
  const rules = [
    { apiGroups: [...new Set(kinds.map(({ group }) => group))].sort(), resources: ['*'] },
    ...Object.entries(OTHER_RESOURCES).map(([group, resources]) => ({ apiGroups: [group], resources })),
  ].map((rule) => ({ ...rule, verbs: ['get', 'list', 'watch'] }));
  return `# Generated from the catalogue by \`npm run role\`. Do not edit.\n${dump(rules)}`;
}
