import { defineRule } from '../../../engine/define-rule';
import { HEALTH_PATH } from '../../../model/keys';
import { standsAlone } from '../../../model/ownership';
import { isCapzHost } from '../conventions';
import { awaitsAzure } from '../health';
import { OPERATOR_NAME } from '../keys';

const title = 'Not Ready now; fix it first';
const consequence = 'No new release will reconcile it until that is fixed.';
const afterwards = 'before the upgrade: afterwards it will look like a fault of the new release.';

export const resourceFailing = defineRule({
  id: 'resource-failing',
  description: 'A resource is failing now, so the new release will not reconcile it either.',
  path: HEALTH_PATH,
  isCacheable: true,
  isRisk: true,
  messages: {
    failing: {
      title,
      problem: `It is failing now, with {reason}. ${consequence}`,
      evidence: 'Its Ready condition says {reason}{cause}.',
      fix: `Read the whole message with kubectl describe, and fix the cause ${afterwards}`,
    },
    ownerMissing: {
      title,
      problem: `It waits for an owner that does not exist. ${consequence}`,
      evidence: 'Its Ready condition says WaitingForOwner, and its namespace has no {owner}.',
      fix: `Create the owner ${afterwards}`,
    },
    ownerUnseen: {
      title,
      problem: `It waits for an owner that could not be read. ${consequence}`,
      evidence: 'Its Ready condition says WaitingForOwner, and its owner is {owner}.',
      fix: `See that the owner exists and is ready ${afterwards}`,
    },
  },
  check({ resource, ownership: { owner, closesCycle } }) {
    const { health, operator } = resource;
    if (health?.state !== 'error' && health?.state !== 'warning') return null;
    if (operator !== OPERATOR_NAME || isCapzHost(resource) || !standsAlone(resource)) return null;
    const reason = health.reason ?? 'no reason given';
    if (reason === 'WaitingForOwner') {
      // An owner that was read speaks for itself.
      if (owner.state === 'found' || owner.state === 'none' || closesCycle) return null;
      const values = { owner: owner.armId ?? `${owner.kind} ${owner.name}` };
      return { messageId: owner.state === 'missing' ? 'ownerMissing' : 'ownerUnseen', values };
    }
    if (awaitsAzure(resource)) return null;
    return { messageId: 'failing', values: { reason, cause: health.message && `: ${health.message}` } };
  },
});
