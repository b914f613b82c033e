import { defineSourceRule } from '../../../engine/define-rule';
import type { TemplateInstallation } from '../deployment';
import { OPERATOR_NAME } from '../keys';

export const floatingTag = defineSourceRule({
  id: 'floating-tag',
  description: "The operator's image has neither a release's tag nor a digest.",
  messages: {
    floating: {
      problem: 'The image of {title} is on a floating tag, so any restart may change its release.',
      evidence: "{subject} runs the tag {tag}. A chart's label does not prove what is behind it.",
      fix: "Pin the image to the digest that runs now (the pod's imageID), or to that release's tag.",
    },
  },
  check({ inventory }) {
    const installation: TemplateInstallation | undefined = inventory.installations[OPERATOR_NAME];
    return installation?.floatingTags?.map(({ subject, tag }) => ({
      messageId: 'floating',
      subject,
      values: { tag },
    }));
  },
});
