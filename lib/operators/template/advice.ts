import { displayName } from '../../model/names';
import type { Resource } from '../../model/resource';

/** Part of every fix that has its reader edit how an ASO resource is rendered. */
export const PRUNING_WARNING =
  'The operator deletes what a Template stops rendering, and whether it recognises an object after its apiVersion changes is not documented. ' +
  `Before you change an apiVersion, a kind or a name there, give that object and all that it owns serviceoperator.azure.com/reconcile-policy: skip, ` +
  'see that it has reached the cluster, and only afterwards give each the policy that it had.';

export const MAY_BE_RENDERED = `Its labels name a TemplateInstance that could not be read, so the change may belong in a Template. ${PRUNING_WARNING}`;

export function fixInTemplate(template: Resource | undefined, instance: Resource): string {
  const place = template ? displayName(template) : `the Template of ${displayName(instance)}`;
  return `Make any change in ${place}, which renders this object: the operator may undo or refuse a direct edit, and an instance with sync.mode off may not take the change up. ${PRUNING_WARNING}`;
}

export const PRUNING_CAUTION =
  'Change it in its Template. A new apiVersion, kind or name there may delete it in Azure.';
