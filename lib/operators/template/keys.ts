export const OPERATOR_NAME = 'template-operator' as const;
export const TITLE = 'Template Operator';

/** OpenShift has kinds of the same names, so only the group tells. */
export const GROUP = 'templates.v2.stakater.com';
export const API_VERSION = 'v2alpha1';
export const TEMPLATE = { group: GROUP, kind: 'Template' };
export const INSTANCE = { group: GROUP, kind: 'TemplateInstance' };

/** On each rendered object. */
export const MARKS = {
  instanceName: `${GROUP}/instance-name`,
  instanceNamespace: `${GROUP}/instance-namespace`,
  deletionPolicy: `${GROUP}/deletion-policy`,
  helmPolicy: 'helm.sh/resource-policy',
};

/** An instance's status lists no more than this. */
export const MAX_RENDERED = 500;

export const CHART = 'template-operator-v2';
export const DEPLOYMENT_NAME = `${CHART}-controller-manager`;
export const USUAL_NAMESPACES = ['template-operator-system', 'multi-tenant-operator'];

export const NEWEST_RELEASE = 'v0.0.8';
export const RELEASES = [
  'v0.0.1',
  'v0.0.2',
  'v0.0.3',
  'v0.0.4',
  'v0.0.5',
  'v0.0.6',
  'v0.0.7',
  NEWEST_RELEASE,
];

export const SINCE = {
  orphan: 'v0.0.7',
  kubernetesFloor: 'v0.0.8',
  /** Inferred from the CRDs of two charts: upstream publishes no change log. */
  strictKeys: 'v0.0.8',
};
