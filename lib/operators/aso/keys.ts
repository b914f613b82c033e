export const OPERATOR_NAME = 'aso';

export const DEPLOYMENT_NAME = 'azureserviceoperator-controller-manager';
export const CONTAINER_NAME = 'manager';
export const WEBHOOK_SERVICE = 'azureserviceoperator-webhook-service';
export const FIELD_MANAGER = 'aso-controller';
export const USUAL_NAMESPACES = ['azureserviceoperator-system', 'capz-system'];

export const LABELS = {
  name: 'app.kubernetes.io/name',
  version: 'app.kubernetes.io/version',
  /** On the CRDs of 2.0 to 2.2. */
  earlyVersion: 'serviceoperator.azure.com/version',
  lastReconciled: 'serviceoperator.azure.com/last-reconciled-version',
} as const;

export const ANNOTATIONS = {
  resourceId: 'serviceoperator.azure.com/resource-id',
  reconcilePolicy: 'serviceoperator.azure.com/reconcile-policy',
  nameFromConfig: 'serviceoperator.azure.com/azure-name-from-config',
  lastApplied: 'kubectl.kubernetes.io/last-applied-configuration',
} as const;
