import type { NamedApi, ResourceContext } from '../../engine/operator';
import { PRUNING_WARNING } from './advice';
import { templateDetailsOf, type ApiUse } from './details';
import { describePlace, placeOfUse } from './places';
import { renderingsOf } from './renderings';

const advice = {
  effect: 'an instance that uses it then fails',
  beforeMoving: PRUNING_WARNING,
  beforeRemoving: `Do not simply take the object out of a Template: that deletes it in Azure. ${PRUNING_WARNING}`,
};

/** The spec of an object that the text became, so that both get the same advice. */
function renderedSpec(use: ApiUse, { resource, inventory }: ResourceContext): unknown {
  const { instancesOf, find } = renderingsOf(inventory);
  return instancesOf(resource)
    .flatMap(({ details }) => details.rendered)
    .filter(({ group, kind }) => group === use.group && kind === use.kind)
    .map(find)
    .find((rendered) => rendered?.version?.version === use.version)?.document.spec;
}

/** The APIs of ASO's that a Template or an instance names. */
export function namedApis(context: ResourceContext): NamedApi[] {
  const details = templateDetailsOf(context.resource);
  if (!details || details.type === 'listed') return [];
  return details.apiUses.map((use) => ({
    ...use,
    path: placeOfUse(use).path,
    place: describePlace(use),
    isOnlyRead: use.line === null,
    spec: () => renderedSpec(use, context),
    advice,
  }));
}
