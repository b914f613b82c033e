import { kindKey } from '../../model/group-kind';
import type { Inventory } from '../../model/inventory';
import { operatorOf } from '../../model/operators';
import type { Resource } from '../../model/resource';
import { groupBy, memoize } from '../../model/util/collections';
import type { AllOperators } from '../../operators/operator';
import type { Collection, MayList } from '../../sources/cluster/access-review';
import { ApiError } from '../../sources/cluster/api-error';
import type { Viewer } from '../auth/gate';
import type { Outcome } from './review-log';

const EVERYTHING: Collection = { group: '*', resource: '*', namespace: null };

/** What one viewer may see of one source. */
export interface Permissions {
  /** All of it, some resources, or (null) unknown. */
  visibleIn: (inventory: Inventory) => Promise<'all' | Resource[] | null>;
  /** The same without asking: by the answers so far, and for the rest by `earlier` ones. */
  stillVisibleIn: (inventory: Inventory, earlier: Permissions) => Promise<'all' | Resource[]>;
  /** Of the namespaces of `visible`, those in which the viewer may list every kind. */
  openNamespaces: (inventory: Inventory, visible: Resource[]) => Promise<string[]>;
  answerTo: (what: Collection) => boolean | undefined;
  /** What the cluster has allowed so far. */
  granted: () => Collection[];
  cover: (collections: Collection[]) => Promise<boolean>;
}

/** A wrong guess at a plural names nothing that a Role grants, so it hides and never shows. */
function pluralOf(resource: Resource, { installations }: Inventory, operators: AllOperators): string {
  const { name, catalogue } = operatorOf(resource, operators);
  const known =
    installations[name]?.crds?.find((crd) => kindKey(crd) === kindKey(resource)) ?? catalogue.kind(resource);
  return known?.plural ?? `${resource.kind.toLowerCase()}s`;
}

type May = (what: Collection) => Promise<boolean>;

async function visibleUnder(
  may: May,
  inventory: Inventory,
  operators: AllOperators,
): Promise<'all' | Resource[]> {
  async function visibleOfKind(members: [Resource, ...Resource[]]): Promise<Resource[]> {
    const kind = { group: members[0].group, resource: pluralOf(members[0], inventory, operators) };
    if (await may({ ...kind, namespace: null })) return members;
    const parts = [...groupBy(members, ({ namespace }) => namespace)].map(async ([namespace, own]) =>
      (await may({ ...kind, namespace })) ? own : [],
    );
    return (await Promise.all(parts)).flat();
  }

  if (await may(EVERYTHING)) return 'all';
  // An object inside another is seen by whoever may list that one.
  const listed = inventory.resources.filter(({ host }) => host === undefined);
  const kinds = [...groupBy(listed, kindKey).values()].map(visibleOfKind);
  const ids = new Set((await Promise.all(kinds)).flat().map(({ id }) => id));
  return inventory.resources.filter(({ id, host }) => ids.has(host ?? id));
}

/** By the installed CRDs and not by the objects, so that the answer tells of no hidden one. */
async function openUnder(may: May, inventory: Inventory, visible: Resource[]): Promise<string[]> {
  const installed = Object.values(inventory.installations).map(({ crds }) => crds);
  const groups = groupBy(
    installed.flatMap((crds) => crds ?? []),
    ({ group }) => group,
  );
  async function isOpen(namespace: string): Promise<boolean> {
    if (await may({ ...EVERYTHING, namespace })) return true;
    if (groups.size === 0 || installed.includes(null)) return false;
    for (const [group, crds] of groups) {
      if (await may({ group, resource: '*', namespace })) continue;
      for (const { plural } of crds) if (!(await may({ group, resource: plural, namespace }))) return false;
    }
    return true;
  }
  const all = groupBy(inventory.resources, ({ namespace }) => namespace);
  const open = [...groupBy(visible, ({ namespace }) => namespace)].map(async ([namespace, own]) =>
    namespace !== null && (await isOpen(namespace)) && own.length === all.get(namespace)?.length
      ? namespace
      : [],
  );
  return (await Promise.all(open)).flat().sort();
}

function causeOf(error: unknown): string {
  if (!(error instanceof ApiError)) return 'no usable answer in time';
  return error.status === 403
    ? `${error.message}: aso-ready may not create subjectaccessreviews`
    : error.message;
}

/** Each question is asked once. To have them asked anew, make new permissions. */
export function askPermissions(
  viewer: Viewer,
  mayList: MayList | undefined,
  operators: AllOperators,
  report: (outcome: Outcome) => void,
): Permissions {
  // After one failure nothing new is shown, so the questions that still wait are not worth their time.
  const failure = new AbortController();
  const granted = new Set<string>();
  const answered = new Map<string, boolean>();
  const answers = memoize(async (question: string) => {
    // Files and snapshots have no cluster to ask.
    if (!mayList || failure.signal.aborted) return false;
    try {
      const isAllowed = await mayList(viewer, JSON.parse(question) as Collection, failure.signal);
      answered.set(question, isAllowed);
      if (isAllowed) granted.add(question);
      return isAllowed;
    } catch (error) {
      if (!failure.signal.aborted) report({ cause: causeOf(error) });
      failure.abort();
      return false;
    }
  });
  const may: May = (what) => answers(JSON.stringify(what));
  const answerTo: Permissions['answerTo'] = (what) => answered.get(JSON.stringify(what));

  return {
    async visibleIn(inventory) {
      const visible = await visibleUnder(may, inventory, operators);
      if (failure.signal.aborted) return null;
      if (mayList && inventory.resources.length > 0) report(granted.size > 0 ? 'allowed' : 'denied');
      return visible;
    },
    stillVisibleIn(inventory, earlier) {
      const mayStill: May = (what) => {
        const isAllowed = answerTo(what) ?? earlier.answerTo(what) ?? false;
        // Kept, so that a refusal in this round still holds in the next.
        answered.set(JSON.stringify(what), isAllowed);
        if (isAllowed) granted.add(JSON.stringify(what));
        return Promise.resolve(isAllowed);
      };
      return visibleUnder(mayStill, inventory, operators);
    },
    openNamespaces: (inventory, visible) => openUnder(may, inventory, visible),
    answerTo,
    granted: () => [...granted].map((question) => JSON.parse(question) as Collection),
    cover: async (collections) =>
      (await may(EVERYTHING)) || (await Promise.all(collections.map(may))).every(Boolean),
  };
}
