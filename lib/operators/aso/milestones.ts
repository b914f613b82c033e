/** The releases in which ASO's own behaviour changes. */
export const SINCE = {
  /** The only release from which 2.0 can be reached. */
  lastBeta: 'v2.0.0-beta.5',
  stable: 'v2.0.0',
  crdPattern: 'v2.1.0',
  sameNamespaceCredentials: 'v2.1.0',
  ownerLabels: 'v2.5.0',
  noRbacProxy: 'v2.7.0',
  syncPeriodNever: 'v2.8.0',
  optionalPodIdentity: 'v2.10.0',
  recreateStrategy: 'v2.12.0',
  defaultPolicy: 'v2.13.0',
  shortenedOwnerLabels: 'v2.14.0',
  namespacePolicy: 'v2.15.0',
  automaticMigration: 'v2.15.0',
  capzMigration: 'v2.17.0',
  splitWebhooks: 'v2.19.0',
  tls13: 'v2.22.0',
} as const;
