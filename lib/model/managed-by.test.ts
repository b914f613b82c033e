import { expect, it } from 'vitest';
import { managedByOf } from './managed-by';
import { describeManagedBy } from './names';

const ownedBy = (apiVersion: string, kind: string, controller?: boolean) => ({
  namespace: 'team',
  ownerReferences: [{ apiVersion, kind, name: 'up', controller }],
});

it.each([
  [
    {
      labels: {
        'helm.sh/chart': 'db-1.0',
        'helm.toolkit.fluxcd.io/name': 'db',
        'helm.toolkit.fluxcd.io/namespace': 'apps',
      },
    },
    ['Helm chart db-1.0', 'Flux HelmRelease apps/db'],
  ],
  [
    { annotations: { 'argocd.argoproj.io/tracking-id': 'team_shop:storage.azure.com/StorageAccount:a/b' } },
    ['Argo CD Application team/shop'],
  ],
  [
    { labels: { 'app.kubernetes.io/instance': 'shop' }, managedFields: [{ manager: 'argocd-controller' }] },
    ['Argo CD Application shop'],
  ],
  [{ labels: { 'app.kubernetes.io/instance': 'shop' }, managedFields: [{ manager: 'helm' }] }, []],
  [ownedBy('infrastructure.cluster.x-k8s.io/v1beta1', 'AzureCluster'), ['AzureCluster team/up']],
  [{ annotations: { 'meta.helm.sh/release-name': 'https://me:pw@x/' } }, ['Helm release <masked>']],
  [ownedBy('example.com/v1', 'Database', true), ['Database team/up']],
  [ownedBy('resources.azure.com/v1api20200601storage', 'ResourceGroup'), []],
])('%j is produced by %j', (metadata, expected) => {
  expect(managedByOf(metadata).map(describeManagedBy)).toEqual(expected);
});
