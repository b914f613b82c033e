import { defineSourceRule } from '../../../engine/define-rule';
import { resourcesFor } from '../../../model/operators';
import { count } from '../../../model/util/words';
import { API_VERSION, GROUP, OPERATOR_NAME, TITLE } from '../keys';

export const alphaApi = defineSourceRule({
  id: 'alpha-api',
  description: 'Templates or instances use the alpha API, which any release may change.',
  severity: 'info',
  messages: {
    alpha: {
      problem: `${GROUP}/${API_VERSION} is an alpha API, and {title} publishes no change log.`,
      evidence: 'It is the API of {objects} here.',
      fix: 'Try each new release on a test cluster first.',
    },
  },
  check({ inventory }) {
    const users = resourcesFor(inventory, OPERATOR_NAME).filter(
      ({ group, version }) => group === GROUP && version?.version === API_VERSION,
    );
    return (
      users.length > 0 && {
        messageId: 'alpha',
        subject: TITLE,
        values: { objects: count(users.length, 'object') },
      }
    );
  },
});
