import { UNTIED_TO_A_RELEASE } from '../../../model/finding';
import { whyCrdsAreManual, type InstallationRule } from '../installation';

export const crdsManagedByHand: InstallationRule = {
  id: 'crds-managed-by-hand',
  description: 'The operator will not upgrade its CRDs, so you must, and first.',
  check({ installation, installed, target }) {
    const evidence = installed === target ? null : whyCrdsAreManual(installation, installed);
    if (!evidence) return [];
    return [
      {
        ...UNTIED_TO_A_RELEASE,
        severity: 'warning',
        impact: 'operator',
        path: null,
        message:
          'The CRDs are managed by hand: the operator neither upgrades them nor clears their old stored versions.',
        evidence,
        remedy:
          "At each hop, apply that release's CRDs before its operator, server-side and without pruning: deleting a CRD deletes its objects.",
      },
    ];
  },
};
