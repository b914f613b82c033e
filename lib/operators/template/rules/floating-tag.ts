import type { OperatorContext, Rule } from '../../../engine/operator';
import { UNTIED_TO_A_RELEASE } from '../../../model/finding';
import type { TemplateInstallation } from '../deployment';
import { OPERATOR_NAME, TITLE } from '../keys';

export const floatingTag: Rule<OperatorContext> = {
  id: 'floating-tag',
  description: "The operator's image has neither a release's tag nor a digest.",
  check: ({ inventory }) =>
    ((inventory.installations[OPERATOR_NAME] as TemplateInstallation | undefined)?.floatingTags ?? []).map(
      ({ subject, tag }) => ({
        ...UNTIED_TO_A_RELEASE,
        operator: OPERATOR_NAME,
        severity: 'warning',
        subject,
        path: null,
        message: `The image of ${TITLE} is on a floating tag, so any restart may change its release.`,
        evidence: `${subject} runs the tag ${tag}. A chart's label does not prove what is behind it.`,
        remedy: "Pin the image to the digest that runs now (the pod's imageID), or to that release's tag.",
      }),
    ),
};
