import { defineRule } from '../../../engine/define-rule';
import { displayName, displayNameAndPlace } from '../../../model/names';
import type { Resource } from '../../../model/resource';
import { remember } from '../../../model/util/collections';
import { sharedClaimsIn } from '../claims';
import { installationOf } from '../installation';
import { ANNOTATIONS } from '../keys';
import { effectivePolicy } from '../policy';

const NAMES_SHOWN = 5;

const namesOf = remember((claims: Resource[]) => [
  ...new Map(claims.map((claim) => [displayName(claim), displayNameAndPlace(claim)])),
]);

const title = 'Deleting it deletes a shared resource';
const problem = 'Deleting it would delete an Azure resource that is also claimed by {others}.';
const fix = `Annotate it ${ANNOTATIONS.reconcilePolicy}: detach-on-delete where its manifest is kept, or reconcile-policy: skip if another object is to manage the resource. Until then delete neither it nor its owner or namespace.`;

export const sharedResource = defineRule({
  id: 'shared-resource',
  description: 'Several objects claim one Azure resource, and deleting one of them would delete it.',
  isCacheable: true,
  isRisk: true,
  messages: {
    manages: { title, problem, evidence: 'Its reconcile policy is manage.', fix },
    assumed: {
      title,
      problem,
      evidence: 'It sets no reconcile policy, so manage is assumed.',
      fix,
    },
  },
  check({ resource, inventory, installed }) {
    const claims = sharedClaimsIn(inventory.resources).get(resource);
    if (!claims) return null;
    const { value, from } = effectivePolicy(resource, installationOf(inventory), installed);
    if (value !== 'manage') return null;
    // Thousands may claim one resource group.
    const names = namesOf(claims);
    const shown = names.slice(0, NAMES_SHOWN + 1).filter(([name]) => name !== displayName(resource));
    const others = shown.slice(0, NAMES_SHOWN).map(([, withPlace]) => withPlace);
    const more = names.length - 1 - others.length;
    return {
      messageId: from === 'assumed' ? 'assumed' : 'manages',
      values: { others: `${others.join(', ')}${more > 0 ? ` and ${more} more` : ''}` },
    };
  },
});
