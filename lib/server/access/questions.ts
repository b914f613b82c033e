import type { Listing } from './listing';
import { EVERYTHING, type Grant, type Rights } from './rights';
import { forEachOf, type Round } from './round';
import type { Selection } from './selection';

async function grantedOf(wanted: Grant[], may: Round['may']): Promise<Grant[]> {
  const answers = await Promise.all(wanted.map(may));
  return wanted.filter((_, index) => answers[index]);
}

export async function grantsEverywhere({ layout }: Listing, round: Round): Promise<Grant[]> {
  if (await round.may(EVERYTHING)) return [EVERYTHING];
  return grantedOf(
    layout.kinds.map((kind) => ({ ...kind, namespace: null })),
    round.may,
  );
}

/** What these namespaces add to the rights that hold `everywhere`. */
export async function grantsIn(
  namespaces: string[],
  everywhere: Rights,
  { layout, lists }: Listing,
  round: Round,
): Promise<Grant[]> {
  const lacking = layout.kinds.filter(({ key }) => !everywhere.allows(key, null));
  // Most Roles name whole API groups, of which there are far fewer.
  const mayByGroup: Round['may'] = async (what) =>
    (await round.may({ ...what, resource: '*' })) || round.may(what);
  const grants: Grant[] = [];
  await forEachOf(namespaces.values(), async (namespace) => {
    const wanted = lacking.flatMap((kind) =>
      lists.get(namespace)?.has(kind.key) ? { ...kind, namespace } : [],
    );
    if (wanted.length === 0) return;
    const whole = { ...EVERYTHING, namespace };
    grants.push(...((await round.may(whole)) ? [whole] : await grantedOf(wanted, mayByGroup)));
  });
  return grants;
}

/** Those in which the viewer may list every kind: by the installed CRDs and not by the objects, so that it tells of no hidden one. */
export async function openNamespaces(
  { listing: { layout, lists }, rights, namespaces }: Selection,
  { may, answerTo }: Round,
): Promise<string[]> {
  async function isOpen(namespace: string): Promise<boolean> {
    if (await may({ ...EVERYTHING, namespace })) return true;
    for (const [group, plurals] of layout.installed ?? []) {
      const lacking = plurals.filter((resource) => !answerTo({ group, resource, namespace: null }));
      if (lacking.length === 0 || (await may({ group, resource: '*', namespace }))) continue;
      for (const resource of lacking)
        if (
          !(await may({ group, resource, namespace: null })) &&
          !(await may({ group, resource, namespace }))
        )
          return false;
    }
    return layout.installed !== null;
  }
  const open: string[] = [];
  await forEachOf(namespaces.values(), async (namespace) => {
    const hidesSome = layout.kinds.some(
      ({ key }) => !rights.allows(key, namespace) && lists.get(namespace)?.has(key),
    );
    if (namespace !== null && !hidesSome && (await isOpen(namespace))) open.push(namespace);
  });
  return open.sort();
}
