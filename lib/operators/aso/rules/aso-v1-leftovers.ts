import { UNTIED_TO_A_RELEASE } from '../../../model/finding';
import { count, listSome } from '../../../model/util/words';
import type { InstallationRule } from '../installation';

const NAMES_SHOWN = 3;

export const asoV1Leftovers: InstallationRule = {
  id: 'aso-v1-leftovers',
  description: 'The cluster still has CRDs of ASO v1, whose objects are not judged.',
  check: ({ installation: { leftovers } }) =>
    leftovers.length === 0
      ? []
      : [
          {
            ...UNTIED_TO_A_RELEASE,
            severity: 'warning',
            path: null,
            message:
              'ASO v1 has left CRDs here. v2 does not manage their objects, and this verdict does not cover them.',
            evidence: `${count(leftovers.length, 'CRD')}: ${listSome(leftovers, NAMES_SHOWN)}.`,
            remedy:
              'Bring what is still in use to v2 with `asoctl import azure-resource`. Do not delete these CRDs or their objects while v1 runs: it would delete the Azure resources.',
          },
        ],
};
