import type { Rule } from '../../../engine/operator';
import { noteOnRule } from '../../../engine/rules/support/notes';
import { severityOfBreak } from '../../../engine/rules/support/timing';
import { formatPath } from '../../../model/util/field-path';
import { asoDetailsOf } from '../details';
import { ANNOTATIONS } from '../keys';
import { SINCE } from '../milestones';

const ID = 'credential-from';

export const credentialFrom: Rule = {
  id: ID,
  description: '`credential-from` names a Secret as `namespace/name`, which 2.1 and later refuse.',
  check(subject) {
    const secret = asoDetailsOf(subject.resource).credentialFrom;
    if (!secret?.replace(/\$\{[^{}]*\}/g, '').includes('/')) return [];
    const release = SINCE.sameNamespaceCredentials;
    return [
      {
        severity: severityOfBreak(release, subject),
        release,
        until: null,
        impact: 'reconcile',
        path: formatPath(['metadata', 'annotations', ANNOTATIONS.credentialFrom]),
        message: `From ${release}, credential-from cannot name a namespace, and the resource stops reconciling.`,
        evidence: `The annotation is ${JSON.stringify(secret)}.`,
        remedy:
          "Put the same credential in a Secret in the resource's own namespace, and name it without a namespace. Do not just drop the annotation: another credential may point at another subscription.",
        note: noteOnRule(subject.catalogue, ID),
      },
    ];
  },
};
