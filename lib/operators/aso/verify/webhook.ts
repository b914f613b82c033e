import type { Outcome, Problem } from '../../../model/verification';
import { SERVICE_TROUBLES } from '../cluster/webhooks';
import { failed, notKnownYet, notYet, unknown, type VerifyContext } from './context';
import type { Conversion } from './observe';

function conversionProblem({ crd, error }: Conversion): Problem[] {
  if (!error) return [];
  if (error.isWebhookFailure) return [notYet(`No object can be converted: ${error.message}.`, crd)];
  return error.status === 403
    ? [unknown('The webhook was not tested, since get is forbidden. Grant get.', crd)]
    : [notKnownYet(`The webhook could not be tested: ${error.message}.`, crd)];
}

export function checkWebhook({ observed, inventory }: VerifyContext): Outcome {
  const { webhookServices, conversion } = observed;
  const problems = [
    ...webhookServices.flatMap(({ namespace, name, state }) => {
      if (state === 'ready') return [];
      const problem = state === 'foreign-endpoints' ? failed : notYet;
      return problem(`The webhook's Service ${SERVICE_TROUBLES[state]}.`, `Service ${namespace}/${name}`);
    }),
    ...inventory.gaps
      .filter(({ subject }) => subject.startsWith('Service '))
      .map(({ reason, subject, message }) =>
        (reason === 'forbidden' ? unknown : notKnownYet)(message, subject),
      ),
    ...(conversion ? conversionProblem(conversion) : []),
  ];
  if (conversion) return { summary: `It converted an object of ${conversion.crd}.`, problems, notes: [] };
  if (!observed.crds || inventory.unread.length > 0)
    problems.push(unknown('The webhook was not tested, since no object to convert could be read.'));
  const hasService = webhookServices.length > 0;
  const summary = `${hasService ? 'Its Service has a ready endpoint. ' : ''}There is no object for it to convert.`;
  return { summary, problems, notes: [], isSkipped: !hasService };
}
