import type { ResourceContext, Rule } from '../../../engine/operator';
import { PRUNING_WARNING } from '../advice';
import { removalsIn } from '../removals';

export const kindRemoved: Rule<ResourceContext> = {
  id: 'kind-removed',
  description: 'A release of ASO drops a kind that a Template or an `objectFieldRef` names.',
  check: (subject) =>
    removalsIn(subject, 'kind').map(({ use, release, observation }) => ({
      ...observation,
      message: `ASO ${release} drops ${use.kind ?? 'a kind'} of ${use.group}: an instance that uses it then fails.`,
      remedy: `Stay below ${release} until the workload has moved to another service. Do not simply take the object out of a Template: that deletes it in Azure. ${PRUNING_WARNING}`,
    })),
};
