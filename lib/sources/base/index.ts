import { hash } from 'node:crypto';
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import type { Tree } from '../../model/base';
import type { Gap } from '../../model/inventory';
import { once } from '../../model/util/collections';
import { isWithin, toSlashes } from '../files/paths';
import type { Manifests, ManifestsRequest } from '../manifests';
import type { LocalCopy } from '../render/remote/remotes';
import { sourceOf } from '../render';
import { formerPaths, type Revision } from './revision';

type Read = (changes: Partial<ManifestsRequest>) => Promise<Manifests>;

function digestOf({ subject }: Gap): [string, string][] {
  const file = subject.replace(/:\d+$/, '');
  if (file === subject || !existsSync(file) || !statSync(file).isFile()) return [];
  // A checkout may have other line ends than the commit.
  return [[subject, hash('sha256', readFileSync(file, 'latin1').replaceAll('\r\n', '\n'))]];
}

export function treeOf({ inventories, roots, files }: Manifests): Tree {
  const written = files.files.flatMap(({ file, pins }) => pins.map((pin) => ({ ...pin, file })));
  return {
    inventories,
    roots: roots.map(sourceOf),
    pins: [...roots.flatMap(({ pins }) => pins), ...written],
    digests: new Map(inventories.flatMap(({ gaps }) => gaps.flatMap(digestOf))),
  };
}

/** Finds in `folder` what a path of today's was, also if it has moved. One outside the repository stays as it is. */
export function locatorOf(revision: Revision, folder: string): (named: string) => string[] {
  const { root } = revision.checkout;
  const moved = once(() => formerPaths(revision));
  return (named) => {
    const real = existsSync(named) ? realpathSync.native(named) : path.resolve(named);
    if (!isWithin(root, real)) return [named];
    const name = toSlashes(path.relative(root, real));
    if (existsSync(path.join(folder, name))) return [path.join(folder, name)];
    const former = [...moved()].flatMap(([to, from]) => {
      if (!`${to}/`.startsWith(`${name}/`)) return [];
      const below = to.slice(name.length);
      return `/${from}`.endsWith(below) ? from.slice(0, Math.max(0, from.length - below.length)) : from;
    });
    return [...new Set(former)].map((own) => path.join(folder, own));
  };
}

/** Everything in the copy goes by the name that it has in the working tree. */
function withNamesOf({ nameOf, root }: Revision['checkout'], folder: string, tree: Tree): Tree {
  const start = toSlashes(folder);
  const rename = (text: string): string => {
    if (text.startsWith(start) && existsSync(text)) return nameOf(path.join(root, text.slice(start.length)));
    const [before = '', ...paths] = text.split(start);
    const named = paths.map((rest) => rest.replace(/^(\/[^\s:,)]*)?/, (own) => nameOf(path.join(root, own))));
    return before + named.join('');
  };
  const revive = (_: string, value: unknown): unknown =>
    typeof value === 'string' && value.includes(start) ? rename(value) : value;
  const { digests, ...rest } = tree;
  return {
    ...(JSON.parse(JSON.stringify(rest), revive) as typeof rest),
    digests: new Map([...digests].map(([subject, digest]) => [rename(subject), digest])),
  };
}

/** A pattern may spell a path as the report shows it, and the copy has other paths. */
function excludesIn(folder: string, root: string, patterns: string[]): string[] {
  return patterns.flatMap((pattern) => {
    const [, negation = '', body = ''] = /^(!?)(.*)/s.exec(pattern) ?? [];
    const shown = [path.resolve(body), path.resolve(`./${body}`)].find((own) => isWithin(root, own));
    if (!shown || !body.slice(0, -1).includes('/')) return pattern;
    const end = body.endsWith('/') ? '/' : '';
    return [pattern, negation + toSlashes(path.join(folder, path.relative(root, shown))) + end];
  });
}

/** Reads in `folder`, which holds the revision, what the request reads in the working tree. */
export async function readBase(
  revision: Revision,
  folder: string,
  { paths, values, exclude = [], access }: ManifestsRequest,
  read: Read,
): Promise<Tree> {
  const { checkout } = revision;
  const locate = locatorOf(revision, folder);
  const former = paths.flatMap(locate);
  if (former.length === 0) return { inventories: [], roots: [], pins: [], digests: new Map() };
  // What --repo names may be a part of this repository.
  function asItWas(own: LocalCopy): LocalCopy {
    const [old = own.folder] = locate(own.folder);
    return old === own.folder ? own : { ...own, folder: old, history: own.folder };
  }
  const manifests = await read({
    paths: former,
    values: values?.flatMap(locate),
    access: access && { ...access, checkouts: access.checkouts.map(asItWas) },
    exclude: excludesIn(folder, checkout.root, exclude),
  });
  return withNamesOf(checkout, folder, treeOf(manifests));
}
