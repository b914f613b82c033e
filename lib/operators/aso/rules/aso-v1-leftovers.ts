import { count, listSome } from '../../../model/util/words';
import { defineInstallationRule } from '../installation';

const NAMES_SHOWN = 3;

export const asoV1Leftovers = defineInstallationRule({
  id: 'aso-v1-leftovers',
  description: 'The cluster still has CRDs of ASO v1, whose objects are not checked.',
  order: 2,
  messages: {
    leftovers: {
      title: 'ASO v1 has left CRDs, whose objects are not checked',
      caution: 'Do not delete them or their objects while v1 runs: it deletes the Azure resources.',
      problem:
        'ASO v1 has left CRDs here. v2 does not manage their objects, and this verdict does not cover them.',
      evidence: '{crds}: {names}.',
      fix: 'Bring what is still in use to v2 with `asoctl import azure-resource`. Do not delete these CRDs or their objects while v1 runs: it would delete the Azure resources.',
    },
  },
  check: ({ installation: { leftovers } }) =>
    leftovers.length > 0 && {
      messageId: 'leftovers',
      values: { crds: count(leftovers.length, 'CRD'), names: listSome(leftovers, NAMES_SHOWN) },
    },
});
