import { kindKey } from '../../model/group-kind';
import { uniqueBy } from '../../model/util/collections';
import type { Operator } from '../operator';
import { GROUP } from './keys';
import { isInstance, isSpared, renderingsOf } from './renderings';

/** The worst case: how the operator finds its objects is not documented, so labels count as well as its list. */
export const deletes: NonNullable<Operator['deletes']> = (resource, { inventory, installed }) => {
  if (resource.group !== GROUP) return { resources: [], unread: [] };
  // What becomes of a Template's instances is not documented, and a file does not say what was rendered.
  if (!isInstance(resource) || resource.origin === 'manifest') return null;

  const { find, claiming } = renderingsOf(inventory);
  const { rendered } = resource.details;
  const own = [...rendered.flatMap((entry) => find(entry) ?? []), ...claiming(resource)];
  // A Namespace takes all that is in it, and is not read, so its own policy is not known.
  const namespaces = rendered
    .filter(({ group, kind }) => group === '' && kind === 'Namespace')
    .map(({ name }) => name);
  const inside = namespaces.flatMap((name) =>
    inventory.resources.filter(({ namespace, host }) => namespace === name && !host),
  );

  const isOutOfScope = (namespace: string | null): boolean =>
    namespace !== null && inventory.namespaces?.includes(namespace) === false;
  const unseen = rendered.filter((entry) => !find(entry) && isOutOfScope(entry.namespace));
  const unread = [
    // An object of any kind may bear its labels.
    ...inventory.unread,
    ...unseen.map(({ group, kind, namespace }) => ({ group, kind, namespace })),
    ...namespaces.filter(isOutOfScope).map((namespace) => ({ group: '', kind: 'Namespace', namespace })),
  ];
  return {
    resources: [...own.filter((member) => !isSpared(member, installed)), ...inside],
    unread: uniqueBy(unread, kindKey),
  };
};
