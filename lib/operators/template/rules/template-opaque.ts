import type { ResourceContext, Rule } from '../../../engine/operator';
import { UNTIED_TO_A_RELEASE } from '../../../model/finding';
import { templateDetailsOf } from '../details';
import { OPERATOR_NAME } from '../keys';
import { describePlace } from '../places';

export const templateOpaque: Rule<ResourceContext> = {
  id: 'template-opaque',
  description:
    'A Template renders a Helm chart or computes an `apiVersion`, so its text does not show its objects.',
  check({ resource }) {
    const details = templateDetailsOf(resource);
    if (details?.type !== 'template') return [];
    const computed = details.bodies.find(({ computedApiLine }) => computedApiLine !== null);
    if (!computed && !details.hasChart) return [];
    return [
      {
        ...UNTIED_TO_A_RELEASE,
        operator: OPERATOR_NAME,
        severity: 'info',
        path: null,
        message:
          'Which ASO versions this Template uses cannot be told from it. Only what it has rendered in a cluster is judged.',
        evidence: computed
          ? `The apiVersion at ${describePlace({ at: computed.at, line: computed.computedApiLine })} is computed.`
          : 'spec.helm names a chart, which is not fetched.',
        remedy:
          'Check a cluster that has an instance of it, or pipe the rendered objects into aso-ready check -.',
      },
    ];
  },
};
