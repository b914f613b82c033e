import { crosses } from '../../../model/release';
import { literalSetting } from '../cluster/deployment';
import { defineInstallationRule } from '../installation';
import { SINCE } from '../milestones';
import { deploymentSubject, lookAtSetting, upgradeOfOperator } from './support/settings';

const SETTING = 'AZURE_SYNC_PERIOD';

export const syncPeriod = defineInstallationRule({
  id: 'sync-period',
  description: 'An empty `AZURE_SYNC_PERIOD` stops meaning "never" in 2.8.',
  release: SINCE.syncPeriodNever,
  path: SETTING,
  example: { before: 'AZURE_SYNC_PERIOD: ""', after: 'AZURE_SYNC_PERIOD: never' },
  messages: {
    empty: {
      title: 'From {release}, an empty {path} means hourly, not never',
      hasNote: true,
      problem:
        'From {release}, an empty {path} means hourly instead of never, so ASO starts to undo changes that were made in Azure.',
      fix: 'If it is empty and you want no periodic sync, set it to "never" with the upgrade.',
    },
  },
  // The old release accepts only the old form.
  earliestFix: ({ release }) => release,
  check: (context) =>
    context.installation.operators
      .filter((operator) => crosses(SINCE.syncPeriodNever, upgradeOfOperator(operator, context)))
      .filter(({ settings }) => settings[SETTING] && !literalSetting(settings[SETTING]))
      .map((operator) => ({
        messageId: 'empty',
        subject: deploymentSubject(operator),
        ...lookAtSetting(operator, SETTING, context.access),
      })),
});
