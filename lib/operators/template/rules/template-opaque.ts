import { defineRule } from '../../../engine/define-rule';
import { templateDetailsOf } from '../details';
import { describePlace } from '../places';

const problem =
  'The text of this Template does not show which ASO API versions it uses. Only what it has rendered in a cluster is checked.';
const fix =
  'Check a cluster that has an instance of it, or pipe the rendered objects into aso-ready check -.';

export const templateOpaque = defineRule({
  id: 'template-opaque',
  description:
    'A Template renders a Helm chart or computes an `apiVersion`, so its text does not show its objects.',
  severity: 'info',
  isCacheable: true,
  messages: {
    computed: { problem, evidence: 'The apiVersion at {place} is computed.', fix },
    chart: { problem, evidence: 'spec.helm names a chart, which is not fetched.', fix },
  },
  check({ resource }) {
    const details = templateDetailsOf(resource);
    if (details?.type !== 'template') return null;
    const computed = details.bodies.find(({ computedApiLine }) => computedApiLine !== null);
    if (!computed) return details.hasChart && { messageId: 'chart' };
    return {
      messageId: 'computed',
      values: { place: describePlace({ at: computed.at, line: computed.computedApiLine }) },
    };
  },
});
