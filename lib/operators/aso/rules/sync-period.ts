import { noteOnRule } from '../../../engine/rules/support/notes';
import { crosses } from '../../../model/release';
import { literalSetting } from '../cluster/deployment';
import type { InstallationRule } from '../installation';
import { SINCE } from '../milestones';
import { deploymentSubject, lookAtSetting, upgradeOfOperator } from './support/settings';

const ID = 'sync-period';
const SETTING = 'AZURE_SYNC_PERIOD';

export const syncPeriod: InstallationRule = {
  id: ID,
  description: 'An empty `AZURE_SYNC_PERIOD` stops meaning "never" in 2.8.',
  check(subject) {
    const release = SINCE.syncPeriodNever;
    return subject.installation.operators
      .filter((operator) => crosses(release, upgradeOfOperator(operator, subject)))
      .filter(({ settings }) => settings[SETTING] && !literalSetting(settings[SETTING]))
      .map((operator) => ({
        severity: 'warning',
        release,
        until: null,
        impact: null,
        subject: deploymentSubject(operator),
        path: SETTING,
        message: `From ${release}, an empty ${SETTING} means hourly instead of never, so ASO starts to undo changes that were made in Azure.`,
        ...lookAtSetting(operator, SETTING, subject.access),
        remedy: 'If it is empty and you want no periodic sync, set it to "never" with the upgrade.',
        note: noteOnRule(subject.catalogue, ID),
      }));
  },
};
