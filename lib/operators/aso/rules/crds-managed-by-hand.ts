import { defineInstallationRule, whyCrdsAreManual } from '../installation';

export const crdsManagedByHand = defineInstallationRule({
  id: 'crds-managed-by-hand',
  description: 'The operator will not upgrade its CRDs, so you must, and first.',
  impact: 'operator',
  hasOwnStep: true,
  messages: {
    manual: {
      title: 'The CRDs are managed by hand: apply them before each operator',
      caution: 'Apply them without pruning: deleting a CRD deletes its objects.',
      problem:
        'The CRDs are managed by hand: the operator neither upgrades them nor clears their old stored versions.',
      fix: "At each upgrade, apply that release's CRDs before its operator, server-side and without pruning: deleting a CRD deletes its objects.",
    },
  },
  check({ installation, installed, target }) {
    const evidence = installed === target ? null : whyCrdsAreManual(installation, installed);
    return evidence !== null && { messageId: 'manual', evidence };
  },
});
