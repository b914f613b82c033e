export const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';
export const VERSION_LABEL = 'app.kubernetes.io/version';

export const ASO_V1_GROUP = 'azure.microsoft.com';

/** The path of a finding on how a resource is doing now. */
export const HEALTH_PATH = 'status.conditions';
