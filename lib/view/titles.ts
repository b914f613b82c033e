import type { GapReason } from '../model/inventory';

/** Short enough for a row of the tree. The browser does not load the rules, so a test holds this list to them. */
export const RULE_TITLES: Record<string, string> = {
  'already-invalid': 'Invalid already',
  'alpha-api': 'Alpha API',
  'aso-v1-leftovers': 'CRDs of ASO v1',
  'azure-retirement': 'Azure API retiring or in preview',
  'capz-managed': 'Installed by CAPZ',
  'crd-pattern': 'CRD pattern',
  'crds-managed-by-hand': 'CRDs upgraded by hand',
  'credential-changed': 'Credential changed',
  'credential-from': 'Credential in another namespace',
  downgrade: 'Downgrade',
  'explicit-null': 'Field set to null',
  'export-lost': 'Secret or ConfigMap no longer exported',
  'field-lost': 'Field no longer set',
  'field-removed': 'Field removed',
  'field-required': 'Field required',
  'field-retyped': 'Field changes type',
  'fix-not-deployed': 'Fix will not be deployed',
  'floating-tag': 'Image not pinned',
  'helm-release-outdated': 'Old API version in Helm release',
  'keyword-unchecked': 'Validation rule not checked',
  'kind-removed': 'Kind removed',
  'kubernetes-floor': 'Needs newer Kubernetes',
  'managed-fields-outdated': 'Old API version in managedFields',
  'missing-key': 'Template reads a missing key',
  'needs-upgrade': 'Needs a newer ASO',
  'operator-change': 'Operator changes',
  'orphan-ignored': 'Orphan policy ignored',
  'owner-by-arm-id': 'Owner given by ARM ID',
  'owner-changed': 'Owner changed',
  'owner-cycle': 'Owners form a cycle',
  'owner-name-too-long': 'Owner name too long',
  'owner-reference-outdated': 'Old API version in ownerReferences',
  'protection-lost': 'Delete protection lost',
  'recreate-strategy': 'Deployment strategy changes',
  'release-skew': 'Releases disagree',
  'repeated-key': 'Duplicate key',
  'resource-changed': 'Resource changed',
  'resource-failing': 'Failing already',
  'resource-removed': 'No longer deployed',
  'shared-resource': 'Azure resource claimed twice',
  'status-field-removed': 'Status field removed',
  'stop-required': 'Release cannot be skipped',
  'stored-version-removed': 'Stored version removed',
  'sync-period': 'Sync period changes',
  'template-opaque': 'Template not checked',
  'tls-minimum': 'TLS 1.3 required',
  'value-rejected': 'Value rejected',
  'value-unverified': 'Variable not checked',
  'version-deprecated': 'API version deprecated',
  'version-mismatch': 'API versions disagree',
  'version-referenced': 'Names a removed API version',
  'version-removed': 'API version removed',
  'webhook-size': 'Webhook configuration too large',
  'webhook-unavailable': 'Webhook unavailable',
};

/** Each completes "Not checked: …". */
const REASON_TITLES: Partial<Record<GapReason, string>> = {
  forbidden: 'access forbidden',
  'conversion-webhook': 'the conversion webhook fails',
  'memory-limit': 'aso-ready needs more memory',
  'crds-unreadable': 'CRDs unreadable',
  'not-installed': 'ASO is not installed',
  'unknown-version': 'unknown API version',
  'field-unverified': 'a field may be set',
  'unchecked-keyword': 'a validation rule',
  'installed-unknown': 'installed release unknown',
  'no-schemas': 'no CRDs of the release',
  'parse-error': 'does not parse',
  'embedded-object': 'a resource inside a string',
  'other-target': 'rendered for another target',
  'nothing-read': 'nothing found',
  restricted: 'access restricted',
};

export function ruleTitle(rule: string): string {
  return RULE_TITLES[rule] ?? rule.replaceAll('-', ' ').replace(/^./, (first) => first.toUpperCase());
}

export function reasonTitle(reason: GapReason): string {
  return REASON_TITLES[reason] ?? reason.replaceAll('-', ' ');
}
