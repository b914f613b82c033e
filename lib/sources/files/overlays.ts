import type { Resource } from '../../model/resource';
import { withDistinctIds } from '../../model/stable-id';
import { groupBy } from '../../model/util/collections';
import type { Readers } from '../operator';
import type { CheckedFile, PatchEntry } from './found';
import { isByName, checkJsonPatch } from './json-patches';
import { joinPatches, looksLikePatch } from './patches';
import { allowForSetMetadata } from './set-metadata';

type Listed = PatchEntry & { holder: CheckedFile };

function jsonPatchesOf(
  entries: Listed[],
  files: CheckedFile[],
  bases: Resource[],
  operators: Readers,
): Map<Resource, Listed> {
  if (entries.length === 0) return new Map();
  const byKey = new Map(files.map((file) => [file.key, file]));
  const byName = groupBy(bases, ({ name }) => name);
  const checked = new Map<Resource, Listed>();
  for (const entry of entries) {
    const { target, holder } = entry;
    const own = byKey.get(entry.file ?? '');
    const assignments = (own ?? entry).assignments.filter(({ value }) => value !== undefined);
    if (!target || !assignments.some(({ path }) => path[0] === 'spec' || path[0] === 'apiVersion')) continue;
    // A patch of everything would be checked against kinds that it was never meant for.
    if (target.kind === null && target.group === null && target.name === null) continue;
    const patch = { target, assignments, file: (own ?? holder).file, line: own ? 1 : target.line };
    const candidates = isByName(target) ? (byName.get(target.name ?? '') ?? []) : bases;
    for (const resource of checkJsonPatch(patch, candidates, operators)) checked.set(resource, entry);
  }
  return checked;
}

/** The resources of all files, once the kustomizations have said which are patches, and of what. */
export function resourcesOf(files: CheckedFile[], above: CheckedFile[], operators: Readers): Resource[] {
  const all = [...files, ...above];
  const entries = all.flatMap((holder) => holder.patchEntries.map((entry) => ({ ...entry, holder })));
  const listed = groupBy(entries, ({ file }) => file);
  const seemsPatch = looksLikePatch(files.flatMap(({ resources }) => resources));

  const broad = new Set<Resource>();
  const written = files.flatMap(({ key, resources }) =>
    resources.map((resource) => {
      if (!listed.has(key) && !seemsPatch(resource)) return resource;
      const patch = { ...resource, patch: { base: null } };
      if (listed.get(key)?.some(({ target }) => target)) broad.add(patch);
      return patch;
    }),
  );
  const own = entries.filter(({ holder }) => !above.includes(holder));
  const bases = written.filter(({ patch }) => !patch);
  const assigned = jsonPatchesOf(own, files, bases, operators);
  for (const [patch, { target }] of assigned) if (target && !isByName(target)) broad.add(patch);
  const joined = joinPatches([...written, ...assigned.keys()], broad);
  return withDistinctIds(allowForSetMetadata(joined, all));
}
