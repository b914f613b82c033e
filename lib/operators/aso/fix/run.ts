import type { Inventory } from '../../../model/inventory';
import { compareText, uniqueBy } from '../../../model/util/collections';
import type { Fixer } from '../../operator';
import { formatDiff } from './diff';
import { fixesOf } from './field-sites';
import { leftIn } from './left';
import { planFields } from './plan-fields';
import { mustMove, planVersions } from './plan-versions';
import { prove, type Proved } from './prove';
import { readerOf, readStreams, repositoryReaders, valuesReaders, type Edits } from './readings';
import { readVersion, type Version } from './rewrite';
import type { Subject } from './subject';
import { formatFixSummary } from './summary';
import { surveyOf, type Survey } from './survey';

function isDue(subject: Subject): boolean {
  return mustMove(subject) || fixesOf(subject.found, subject.releases).fixes.length > 0;
}

/** A selector that holds an object back is named in the summary, and need not be a warning as well. */
function withoutNamed(inventory: Inventory, held: Proved['held']): Inventory {
  const { filesRead } = inventory;
  const named = new Set(held.map(({ obstacle }) => obstacle.split(' selects by ')[0]));
  const references = filesRead?.references?.filter(({ file, line }) => !named.has(`${file}:${line}`));
  return { ...inventory, filesRead: filesRead && { ...filesRead, references } };
}

export const fix: Fixer = async (request, options, operators) => {
  const streams = await readStreams(request);
  const named = readerOf(request, true, operators);
  const readers = [named];
  let latest: Survey | undefined;
  async function take(edits: Edits): Promise<Survey> {
    const readings = [];
    for (const read of readers) readings.push(await read(edits));
    return (latest = surveyOf(readings, edits, options, operators, latest));
  }

  readers.push(...valuesReaders(await named(streams), request, operators));
  if ((await take(streams)).subjects.some(isDue))
    readers.push(...repositoryReaders(await named(streams), request, operators));
  const first = await take(streams);

  // Fields go first, since they decide which version fits.
  const fields = await prove(planFields(first, operators), first, take);
  const narrow = planVersions(fields.after, false);
  const versions = await prove(narrow, fields.after, take);
  const failed = new Set(versions.held.slice(narrow.held.length).map(({ subject }) => subject.id));
  const wide = planVersions(versions.after, true);
  const again = wide.changes.filter(({ operations }) =>
    [...operations.keys()].some(({ id }) => failed.has(id)),
  );
  const last = await prove({ ...wide, changes: again }, versions.after, take);
  const mended = new Set(
    last.changes.flatMap(({ operations }) => [...operations.keys()].map(({ id }) => id)),
  );

  const changes = [fields, versions, last].flatMap((step) => step.changes);
  const held = [...fields.held, ...versions.held.filter(({ subject }) => !mended.has(subject.id))];
  const { edits, files } = last.after;
  // The first change of a file has it as it is on the disk.
  const originals = uniqueBy(
    changes.flatMap(({ places }) => places.map(({ file }) => file)),
    ({ real }) => real,
  );
  const inventories = (await named(edits)).inventories.map((inventory) => withoutNamed(inventory, held));
  return {
    files: originals
      .sort((left, right) => compareText(left.name, right.name))
      .map(({ real, name, text: original, objects }) => {
        const text = edits.get(real) ?? original;
        const after = (): Version => ({
          text,
          objects: files.get(real)?.objects() ?? readVersion(text, operators).objects,
        });
        const diff = (): string =>
          formatDiff(name, { text: original, objects: objects() }, after(), operators[0].catalogue);
        return { file: name, original, text, diff };
      }),
    summary: (isWritten) =>
      formatFixSummary({ changes, held }, leftIn(inventories, options, operators), first, isWritten),
    inventories,
  };
};
