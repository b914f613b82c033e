export const OPERATOR_NAME = 'aso';

export const DEPLOYMENT_NAME = 'azureserviceoperator-controller-manager';
export const CONTAINER_NAME = 'manager';
export const WEBHOOK_SERVICE = 'azureserviceoperator-webhook-service';
export const FIELD_MANAGER = 'aso-controller';
export const MUTATING_WEBHOOKS = 'azureserviceoperator-mutating-webhook-configuration';
export const FINALIZER = 'serviceoperator.azure.com/finalizer';
export const CAPZ_NAMESPACE = 'capz-system';
export const USUAL_NAMESPACES = ['azureserviceoperator-system', CAPZ_NAMESPACE];
export const LABELS = {
  name: 'app.kubernetes.io/name',
  version: 'app.kubernetes.io/version',
  /** On the CRDs of 2.0 to 2.2. */
  earlyVersion: 'serviceoperator.azure.com/version',
  provider: 'cluster.x-k8s.io/provider',
  lastReconciled: 'serviceoperator.azure.com/last-reconciled-version',
} as const;

export const ANNOTATIONS = {
  resourceId: 'serviceoperator.azure.com/resource-id',
  reconcilePolicy: 'serviceoperator.azure.com/reconcile-policy',
  credentialFrom: 'serviceoperator.azure.com/credential-from',
  operatorNamespace: 'serviceoperator.azure.com/operator-namespace',
  nameFromConfig: 'serviceoperator.azure.com/azure-name-from-config',
} as const;

/** What ASO writes about one life of an object. A re-created object must start without. */
export const OPERATOR_ANNOTATIONS = [
  'resource-id',
  'operator-namespace',
  'latest-reconciled-generation',
  'poller-resume-id',
  'poller-resume-token',
  'bi-poller-resume-token',
].map((name) => `serviceoperator.azure.com/${name}`);

export const CHART_REPOSITORY =
  'https://raw.githubusercontent.com/Azure/azure-service-operator/main/v2/charts';

export const RELEASES_URL = 'https://github.com/Azure/azure-service-operator/releases/download';

export function crdAssetUrl(release: string, releasesUrl = RELEASES_URL): string {
  return `${releasesUrl}/${release}/azureserviceoperator_customresourcedefinitions_${release}.yaml`;
}
