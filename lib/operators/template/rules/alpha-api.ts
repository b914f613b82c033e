import type { OperatorContext, Rule } from '../../../engine/operator';
import { UNTIED_TO_A_RELEASE } from '../../../model/finding';
import { count } from '../../../model/util/words';
import { API_VERSION, GROUP, OPERATOR_NAME, TITLE } from '../keys';

export const alphaApi: Rule<OperatorContext> = {
  id: 'alpha-api',
  description: 'Templates or instances use the alpha API, which any release may change.',
  check({ inventory }) {
    const users = inventory.resources.filter(
      ({ group, version }) => group === GROUP && version?.version === API_VERSION,
    );
    if (users.length === 0) return [];
    return [
      {
        ...UNTIED_TO_A_RELEASE,
        operator: OPERATOR_NAME,
        severity: 'info',
        subject: TITLE,
        path: null,
        message: `${GROUP}/${API_VERSION} is an alpha API, and ${TITLE} publishes no change log.`,
        evidence: `It is the API of ${count(users.length, 'object')} here.`,
        remedy: 'Try each new release on a test cluster first.',
      },
    ];
  },
};
