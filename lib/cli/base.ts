import { existsSync } from 'node:fs';
import { buildBaseReport, pinnedReleases } from '../engine/base';
import type { Comparison } from '../engine/base/check-change';
import type { Tree } from '../model/base';
import type { Inventory } from '../model/inventory';
import type { Releases } from '../model/options';
import type { Gate, Report } from '../model/report';
import { memoize } from '../model/util/collections';
import { UserError } from '../model/util/user-error';
import { printable } from '../model/util/words';
import type { Waiver } from '../model/waiver';
import type { AllOperators } from '../operators/operator';
import { locatorOf, readBase, treeOf } from '../sources/base';
import { findRevision } from '../sources/base/revision';
import { withTree } from '../sources/base/tree';
import { manifestsReader } from '../sources/manifests';
import { withTeamLabel } from '../sources/team-label';
import { readWithReleases } from './fetch';
import type { Io } from './io';
import { manifestsRequestOf } from './manifest-options';
import { sourcesNamed } from './source-options';
import type { VerdictOptions } from './verdict-command';
import { readWaivers, WAIVERS_FILE } from './waiver-options';

const NOTHING: Tree = { inventories: [], roots: [], pins: [], digests: new Map() };

/** A chart that asks which APIs there are must see those of the pinned release. */
async function renderedFor(
  wanted: Map<string, Releases>,
  tree: Tree,
  read: (releases: Releases) => Promise<Tree>,
): Promise<Tree> {
  const readOnce = memoize((releases: string) => read(JSON.parse(releases) as Releases));
  const inventories: Inventory[] = [];
  for (const own of tree.inventories) {
    const releases = own.filesRead?.renderedFor && wanted.get(own.name);
    const again = releases ? (await readOnce(JSON.stringify(releases))).inventories : [];
    inventories.push(again.find(({ name }) => name === own.name) ?? own);
  }
  return { ...tree, inventories };
}

/** What is wrong at the base is no reason to refuse the change, which may mend it. */
function orElse<Value>(fallback: Value, say: (cause: string) => void): (error: unknown) => Value {
  return (error) => {
    if (!(error instanceof UserError)) throw error;
    say(error.message);
    return fallback;
  };
}

/** Checks the working tree against the merge base of `ref` and HEAD. */
export async function checkAgainstBase(
  ref: string,
  paths: string[],
  options: VerdictOptions & Pick<Gate, 'failOn'>,
  io: Io,
): Promise<{ report: Report; operators: AllOperators }> {
  if (paths.length === 0 || sourcesNamed(paths, options) > 1)
    throw new UserError(
      '--base compares files in Git, not a cluster or a snapshot. Name them: aso-ready check . --base main',
    );
  if ([ref, ...paths].includes('')) throw new UserError('A path or the revision of --base is empty');
  const revision = findRevision(ref, paths);

  return withTree(revision, async (folder) => {
    const warn =
      (what: string) =>
      (cause: string): void =>
        io.err(
          `${printable(`warning: ${what} could not be read at ${ref}: ${cause.replaceAll(`${folder}/`, '')}`)}\n`,
        );
    const { comparison, operators } = await readWithReleases(options, io, async (known, input, upgrade) => {
      const request = manifestsRequestOf(paths, options, input, upgrade);
      // One reader has one runner, so that what the change leaves alone is built once.
      const read = manifestsReader(request, withTeamLabel(known, options.teamLabel));
      const readHead = async (releases: Releases): Promise<Tree> => treeOf(await read(releases));
      const readFormer = (releases: Releases): Promise<Tree> =>
        readBase(revision, folder, request, (changes) => read({ ...changes, ...releases })).catch(
          orElse(NOTHING, warn('Every finding counts as new, since the files')),
        );
      const first: Comparison = {
        ref,
        trees: [await readFormer({}), await readHead({})],
        options: upgrade,
        operators: known,
      };
      const [before, after] = pinnedReleases(first);
      const trees: Comparison['trees'] = [
        await renderedFor(before, first.trees[0], readFormer),
        await renderedFor(after, first.trees[1], readHead),
      ];
      return {
        comparison: { ...first, trees },
        inventories: trees.flatMap(({ inventories }) => inventories),
      };
    });
    const [file] = locatorOf(
      revision,
      folder,
    )(options.waivers ?? WAIVERS_FILE).filter((own) => existsSync(own));
    const waivers = file ? await readWaivers(file).catch(orElse<Waiver[]>([], warn('The waivers'))) : [];
    const base = { ref, commit: revision.commit };
    return { report: buildBaseReport(comparison, { failOn: options.failOn, base, waivers }), operators };
  });
}
