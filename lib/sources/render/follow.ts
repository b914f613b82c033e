import { isDeepStrictEqual } from 'node:util';
import { maxBy } from 'es-toolkit/array';
import { splitApiVersion } from '../../model/group-kind';
import { managedByHost, maskManagedBy } from '../../model/managed-by';
import { describeManagedBy } from '../../model/names';
import type { BuildStep } from '../../model/resource';
import { groupBy, once } from '../../model/util/collections';
import { asObject } from '../../model/util/json';
import { UserError } from '../../model/util/user-error';
import {
  describeName,
  fork,
  join,
  nameOf,
  noteFailure,
  type Build,
  type ObjectName,
  type Rendered,
} from './build';
import { deployerOf } from './deployers';
import { locationOf } from './located';

const MAX_DEPTH = 100;
const MAX_DEPLOYERS = 20_000;
const MAX_ROUNDS = 10;

interface Pending {
  object: Rendered;
  /** What led to it, outermost first. */
  above: Rendered[];
}

export interface Followed {
  objects: Rendered[];
  /** Those whose patches and values have had their effect. */
  followed: Set<Rendered>;
}

interface Index {
  /** Of several, the nearest counts, and then the last. */
  find: (wanted: ObjectName, nearness?: (object: Rendered) => number) => Rendered | undefined;
  add: (more: Rendered[]) => void;
}

export function indexObjects(objects: Rendered[]): Index {
  const byName = new Map<string, Rendered[]>();
  function add(more: Rendered[]): void {
    for (const [key, own] of groupBy(more, (object) => `${nameOf(object).kind}/${nameOf(object).name}`))
      byName.set(key, [...(byName.get(key) ?? []), ...own]);
  }
  const find: Index['find'] = ({ kind, name, namespace }, nearness = () => 0) => {
    const alike = byName.get(`${kind}/${name}`) ?? [];
    const exact = alike.filter((own) => nameOf(own).namespace === namespace);
    const fitting =
      exact.length > 0 ? exact : alike.filter((own) => namespace === null || nameOf(own).namespace === null);
    return maxBy(fitting.reverse(), nearness);
  };
  add(objects);
  return { find, add };
}

function identityOf(object: Rendered): string {
  return JSON.stringify([nameOf(object), object.cluster]);
}

/** Those above an object that may lead to a cluster of their own, where the same names mean other things. */
function branchesIn(above: Rendered[]): Rendered[] {
  return above.filter(({ value }, depth) => depth === 0 || asObject(value.spec).kubeConfig);
}

function deployedBy(object: Rendered, children: Rendered[], cluster?: string): Rendered[] {
  const { group } = splitApiVersion(String(object.value.apiVersion));
  const manager = maskManagedBy(managedByHost({ group, ...nameOf(object) }));
  function stepsTo(child: Rendered): BuildStep[] {
    const [inner, outer] = [child.builtThrough?.() ?? [], object.builtThrough?.() ?? []];
    // A bootstrap builds the folder that it stands in.
    const isCircular = inner.some(({ file }) => file === outer.at(-1)?.file);
    const own = { what: describeManagedBy(manager), ...locationOf(object.placeOf([])) };
    return [...inner, own, ...(isCircular ? [] : outer)];
  }
  return children.map((child) => ({
    ...child,
    managedBy: [...child.managedBy, manager],
    builtThrough: once(() => stepsTo(child)),
    cluster,
  }));
}

/** One that deploys itself may change its own settings, so it is built until they stand still. */
async function renderOne(
  first: Rendered,
  build: Build,
  findNear: Build['find'],
): Promise<{ children: Rendered[]; isWhole: boolean }> {
  let [object, find] = [first, findNear];
  for (let round = 1; ; round += 1) {
    const own = fork({ ...build, find });
    const deployer = deployerOf(object.value);
    const lacking = deployer?.needs?.(object).filter((wanted) => !find(wanted)) ?? [];
    const result = await deployer?.render(object, own).catch((error: unknown) => {
      noteFailure(own, object.placeOf([]), error, `${describeName(nameOf(object))} was not checked.`);
      return null;
    });
    const isWhole = Array.isArray(result);
    const children = isWhole ? result : (result?.some ?? []);
    const yielded = indexObjects(children);
    // One of its name in another cluster is another object.
    const next = deployer?.clusterOf?.(object) ? undefined : yielded.find(nameOf(first));
    const isChanged = next !== undefined && !isDeepStrictEqual(next.value.spec, object.value.spec);
    if (!next || round === MAX_ROUNDS || !(isChanged || lacking.some((wanted) => yielded.find(wanted)))) {
      const cluster = deployer?.clusterOf?.(object) ?? first.cluster;
      join(build, own, cluster);
      return { children: deployedBy(first, children, cluster), isWhole };
    }
    [object, find] = [next, (wanted) => yielded.find(wanted) ?? findNear(wanted)];
  }
}

/** Where none has all that it needs, those go first that lack least and are likeliest to yield it. */
function nextOf(pending: Pending[], build: Build): Pending[] {
  const rankOf = ({ object }: Pending): number => {
    const lacking =
      deployerOf(object.value)
        ?.needs?.(object)
        .filter((wanted) => !build.find(wanted)).length ?? 0;
    return lacking > 0 && object.value.kind === 'HelmRelease' ? Number.MAX_SAFE_INTEGER : lacking;
  };
  const ranks = groupBy(pending, rankOf);
  return ranks.get(Math.min(...ranks.keys())) ?? [];
}

/** The objects, and all that they deploy, to any depth. */
export async function follow(top: Rendered[], outer: Build): Promise<Followed> {
  const index = indexObjects([]);
  const build = fork({ ...outer, find: (wanted) => index.find(wanted) ?? outer.find(wanted) });
  const result: Followed = { objects: [], followed: new Set() };
  const seen = new Set<string>();
  const pending = new Set<Pending>();
  const ways = new Map<Rendered, Rendered[]>();

  function findFor({ above }: Pending): Build['find'] {
    const nearness = (other: Rendered): number =>
      ways.get(other)?.filter((own, depth) => own === above[depth]).length ?? 0;
    return (wanted) => index.find(wanted, nearness) ?? outer.find(wanted);
  }

  function admit(object: Rendered, above: Rendered[]): void {
    const identity = identityOf(object);
    const start = above.findIndex((own) => identityOf(own) === identity);
    const keyBelow = (branches: Rendered[]): string =>
      JSON.stringify([identity, object.value.spec, branches.map(identityOf)]);
    const branches = branchesIn(above);
    const whole = keyBelow(branches);
    const isAtTop = branches.length === 1 && seen.has(keyBelow([]));
    if (start >= 0 && start < above.length - 1) {
      const way = [...above.slice(start), object].map((own) => describeName(nameOf(own)));
      build.notices.push(`These deploy each other in a cycle, and each was built once: ${way.join(' → ')}.`);
    }
    if (start >= 0 || isAtTop || seen.has(whole)) result.followed.add(object);
    else if (above.length < MAX_DEPTH && seen.size < MAX_DEPLOYERS) pending.add({ object, above });
    else {
      const cause = new UserError(
        `It lies past the limit of ${MAX_DEPTH} levels, or of ${MAX_DEPLOYERS} such objects`,
      );
      noteFailure(build, object.placeOf([]), cause, 'What it deploys was not checked.');
    }
    seen.add(whole);
  }

  function take(objects: Rendered[], above: Rendered[]): void {
    index.add(objects);
    for (const object of objects) {
      result.objects.push(object);
      ways.set(object, above);
      if (deployerOf(object.value)) admit(object, above);
    }
  }

  take(top, []);
  while (pending.size > 0) {
    const next = nextOf([...pending], build);
    const results = await Promise.all(next.map((own) => renderOne(own.object, build, findFor(own))));
    for (const [position, own] of next.entries()) {
      const { children = [], isWhole } = results[position] ?? {};
      pending.delete(own);
      if (isWhole) result.followed.add(own.object);
      take(children, [...own.above, own.object]);
    }
  }
  join(outer, build);
  return result;
}
