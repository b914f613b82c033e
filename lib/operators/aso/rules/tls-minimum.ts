import { noteOnRule } from '../../../engine/rules/support/notes';
import { crosses } from '../../../model/release';
import { literalSetting } from '../cluster/deployment';
import type { InstallationRule } from '../installation';
import { SINCE } from '../milestones';
import { lookAtSetting } from './support/settings';

const ID = 'tls-minimum';
const SETTING = 'TLS_MIN_VERSION';

export const tlsMinimum: InstallationRule = {
  id: ID,
  description: 'The webhook and the metrics need TLS 1.3 from 2.22, unless a setting says otherwise.',
  check(subject) {
    const release = SINCE.tls13;
    const [operator] = subject.installation.operators;
    if (!crosses(release, subject) || literalSetting(operator?.settings[SETTING])) return [];
    return [
      {
        severity: 'warning',
        release,
        until: null,
        impact: null,
        path: SETTING,
        message: `From ${release}, the webhook and the metrics refuse TLS 1.2 by default.`,
        ...(operator
          ? lookAtSetting(operator, SETTING, subject.access)
          : { evidence: `No Deployment shows ${SETTING}.` }),
        remedy: `Check that your API server and whatever scrapes the metrics speak TLS 1.3. If one does not, set ${SETTING} (Helm: tlsMinVersion) to VersionTLS12.`,
        note: noteOnRule(subject.catalogue, ID),
      },
    ];
  },
};
