import { crosses } from '../../../model/release';
import { literalSetting } from '../cluster/deployment';
import { defineInstallationRule } from '../installation';
import { SINCE } from '../milestones';
import { lookAtSetting } from './support/settings';

const SETTING = 'TLS_MIN_VERSION';

export const tlsMinimum = defineInstallationRule({
  id: 'tls-minimum',
  description: 'The webhook and the metrics need TLS 1.3 from 2.22, unless a setting says otherwise.',
  release: SINCE.tls13,
  path: SETTING,
  messages: {
    unset: {
      hasNote: true,
      problem: 'From {release}, the webhook and the metrics refuse TLS 1.2 by default.',
      fix: 'Check that your API server and whatever scrapes the metrics speak TLS 1.3. If one does not, set {path} (Helm: tlsMinVersion) to VersionTLS12.',
    },
  },
  check(context) {
    const [operator] = context.installation.operators;
    if (!crosses(SINCE.tls13, context) || literalSetting(operator?.settings[SETTING])) return null;
    if (!operator) return { messageId: 'unset', evidence: `No Deployment shows ${SETTING}.` };
    return { messageId: 'unset', ...lookAtSetting(operator, SETTING, context.access) };
  },
});
