import { defineRule } from '../../../engine/define-rule';
import { formatPath } from '../../../model/util/field-path';
import { asoDetailsOf } from '../details';
import { ANNOTATIONS } from '../keys';
import { SINCE } from '../milestones';

export const credentialFrom = defineRule({
  id: 'credential-from',
  description: '`credential-from` names a Secret as `namespace/name`, which 2.1 and later refuse.',
  severity: 'by release',
  release: SINCE.sameNamespaceCredentials,
  impact: 'reconcile',
  path: formatPath(['metadata', 'annotations', ANNOTATIONS.credentialFrom]),
  isCacheable: true,
  order: -2,
  example: {
    before: 'serviceoperator.azure.com/credential-from: NAMESPACE/SECRET',
    after: 'serviceoperator.azure.com/credential-from: SECRET',
  },
  messages: {
    namespaced: {
      hasNote: true,
      problem: 'From {release}, credential-from cannot name a namespace, and the resource stops reconciling.',
      evidence: 'The annotation is {secret}.',
      fix: "Put the same credential in a Secret in the resource's own namespace, and name it without a namespace. Do not just drop the annotation: another credential may point at another subscription.",
    },
  },
  check({ resource }) {
    const secret = asoDetailsOf(resource).credentialFrom;
    return (
      secret?.replace(/\$\{[^{}]*\}/g, '').includes('/') && {
        messageId: 'namespaced',
        values: { secret: JSON.stringify(secret) },
      }
    );
  },
});
