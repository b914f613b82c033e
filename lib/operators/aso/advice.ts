import type { Advice } from '../../engine/advice';
import { ANNOTATIONS } from './keys';

export const ASO_ADVICE: Advice = {
  managed: 'the Azure resource',
  afterDeletion: 'ASO then deletes it in Azure',
  deletionWarning: (descendants) =>
    `Deleting the object also deletes every object that it owns${descendants}, and the Secrets that they export. ` +
    `Its Azure resource and theirs are deleted too, data and all, unless this object and every one of those has ${ANNOTATIONS.reconcilePolicy}: skip. ` +
    'A child does not inherit that, and a GitOps tool can undo it.',
  deletionCaution: 'A plain delete also deletes it in Azure, with its data. Delete it only as the plan says.',
  recreating:
    "Do not delete and re-create it as upstream's steps say: `aso-ready plan`, run on the cluster, has steps that protect all that it owns.",
  detaching: '`aso-ready plan`, run on the cluster, has steps that detach it.',
  renaming: "ASO also takes the object's name for the Azure resource, unless spec.azureName is set.",
  storedAtRemovedVersion: 'ASO goes on reconciling under the v1api name, but the next apply fails',
  changingValue: new Map([
    [
      'spec.azureName',
      'If the Azure resource does not exist yet, set a spec.azureName that fits. If it exists, do not rename it: a new name is a new, empty resource, and removing the old object deletes the old one. Raise the limit with the ASO project instead.',
    ],
  ]),
};
