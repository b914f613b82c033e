import { readFileSync } from 'node:fs';
import path from 'node:path';
import { upgradeOf } from '../../../engine/upgrade';
import type { Inventory } from '../../../model/inventory';
import type { UpgradeOptions } from '../../../model/options';
import { groupBy, memoize } from '../../../model/util/collections';
import { isWithin } from '../../../sources/files/paths';
import { sourceOf } from '../../../sources/render';
import type { SourceFile } from '../../../sources/render/repository';
import type { Root } from '../../../sources/render/root';
import { pathsUsedBy } from '../../../sources/render/roots';
import type { AllOperators } from '../../operator';
import { deploymentsOf, type Deployed } from './deployed';
import { VALUES_FILE, type Edits, type Reading } from './readings';
import { subjectOf, writtenId, writtenPlaces, type Environment, type Subject } from './subject';
import { openText, type TextFile } from './text-file';

const HOLDS_PATCHES = /"patches(?:Json6902|StrategicMerge)?":/;

/** All that is deployed, and all that it is built from, with some edits made. */
export interface Survey {
  edits: Edits;
  files: Map<string, TextFile>;
  subjects: Subject[];
  /** One for each root of each reading. */
  builds: { environment: Environment; root: Root; objects: Deployed[] }[];
}

function editabilityOf(readings: Reading[]): (file: TextFile) => string | undefined {
  const named = readings.filter(({ isNamed }) => isNamed);
  const reached = new Set(
    named.flatMap(({ files, roots, values }) => [
      ...files.files.map(({ real }) => real),
      ...roots.flatMap((root) => [...pathsUsedBy(root)]),
      ...values,
    ]),
  );
  const excluded = named.flatMap(({ files }) => files.skipped.filter(({ by }) => by === '--exclude'));
  return ({ real, name }) => {
    if (excluded.some((own) => isWithin(own.real, real)))
      return `${name} must change too, and --exclude names it.`;
    if (!reached.has(real))
      return `${name} must change too, and lies outside the paths that were named. Name it too.`;
    return undefined;
  };
}

export function surveyOf(
  readings: Reading[],
  edits: Edits,
  options: UpgradeOptions,
  operators: AllOperators,
  earlier?: Survey,
): Survey {
  const survey: Survey = { edits, files: new Map(), subjects: [], builds: [] };
  const [main] = operators;
  const unbuilt: Omit<Subject, 'kind' | 'version'>[] = [];
  const obstacleOf = editabilityOf(readings);

  function open(real: string, name: string, bytes: () => Buffer): TextFile {
    const [known, edited] = [survey.files.get(real), edits.get(real)];
    if (known) return known;
    const file = openText(
      real,
      name,
      edited === undefined ? bytes() : Buffer.from(edited),
      operators,
      earlier?.files.get(real),
    );
    file.obstacle ??= obstacleOf(file);
    survey.files.set(real, file);
    return file;
  }
  function fileOf({ path: real, name, bytes }: SourceFile): TextFile {
    const file = open(real ?? name, name, () => bytes);
    if (real === null) file.obstacle = `${name} must change too, and is no file of this repository.`;
    return file;
  }
  const releasesOf = memoize((inventory: Inventory): Subject['releases'] => ({
    ...upgradeOf(inventory, main, options),
    pin: inventory.pins?.find(({ operator }) => operator === main.name),
  }));

  function addRoot(root: Root, { inventories, isNamed, values, files }: Reading): void {
    const { entry, folder, followed, unproved } = root;
    const valuesFiles = values.map((real) => {
      const name =
        files.files.find((own) => own.real === real)?.file ?? entry?.repository.nameOf(real) ?? real;
      return open(real, name, () => readFileSync(real));
    });
    const title = (folder && entry?.repository.nameOf(folder)) ?? 'standard input';
    const own = [...root.files, ...[...root.plain].map((object) => object.placeOf([]).file)].map(fileOf);
    const environment = {
      name: [title, ...valuesFiles.map(({ name }) => name)].join(' with '),
      isNamed,
      files: new Set([...own, ...valuesFiles]),
    };
    const given = own.filter(({ name }) => VALUES_FILE.test(path.basename(name)));
    for (const file of [...[...root.templates].map(fileOf), ...given, ...valuesFiles]) file.isOfChart = true;
    for (const [source, cause] of unproved) {
      const file = fileOf(source);
      file.isUnproved = true;
      file.obstacle ??= `No build of ${environment.name} can prove an edit of ${file.name}. ${cause}`;
    }
    for (const object of root.objects) {
      if (followed.has(object) || !HOLDS_PATCHES.test(JSON.stringify(object.value.spec ?? {}))) continue;
      for (const field of [[], ['spec', 'patches']])
        fileOf(object.placeOf(field).file).doubt = 'what it patches was not read';
    }

    const releasesIn = (cluster?: string): Subject['releases'] => {
      const names = [`${sourceOf(root)} (${cluster})`, sourceOf(root)];
      const [inventory] = [
        ...names.flatMap((name) => inventories.filter((one) => one.name === name)),
        ...inventories,
      ];
      return releasesOf(inventory as Inventory);
    };
    const objects = deploymentsOf(root, `${survey.builds.length}`, fileOf, operators);
    survey.builds.push({ environment, root, objects });
    for (const { parts, object } of objects)
      for (const part of parts)
        survey.subjects.push(...subjectOf({ ...part, environment, releases: releasesIn(object.cluster) }));

    // A template that no values switch on, and what a failed build would have used, are known only as written.
    for (const source of new Set([...root.templates, ...unproved.keys()])) {
      const file = fileOf(source);
      for (const [index, found] of file.objects().entries())
        unbuilt.push({
          ...writtenPlaces(file, found),
          id: writtenId(file, index),
          found: { ...found, form: 'partial' },
          environment,
          releases: releasesIn(),
        });
    }
  }

  function addPlainFiles({ inventories, files, isNamed }: Reading): void {
    const opened = new Map(
      files.files
        .filter(
          ({ isSourceText, resources, references }) =>
            !isSourceText && resources.length + references.length > 0,
        )
        .map(({ real, file }) => [file, open(real, file, () => readFileSync(real))]),
    );
    for (const inventory of inventories) {
      const environment = { name: inventory.name, isNamed, files: new Set<TextFile>() };
      const plain = inventory.resources.filter(({ places, operator }) => !places && operator === main.name);
      for (const [name = '', resources] of groupBy(plain, ({ location }) => location?.file)) {
        const file = opened.get(name);
        const byLine = new Map(resources.map((own) => [`${own.location?.line} ${own.kind}`, own]));
        for (const [index, found] of file?.objects().entries() ?? []) {
          const resource = byLine.get(`${found.lineOf([])} ${String(found.value.kind)}`);
          if (!file || !resource) continue;
          const written = { ...writtenPlaces(file, found), id: writtenId(file, index) };
          const own = { ...found, isPatch: Boolean(resource.patch) };
          survey.subjects.push(
            ...subjectOf({ ...written, found: own, environment, releases: releasesOf(inventory) }),
          );
        }
      }
    }
  }

  for (const reading of readings) {
    addPlainFiles(reading);
    for (const root of reading.roots) addRoot(root, reading);
  }
  const keyOf = ({ placeOf, found }: (typeof unbuilt)[number]): string =>
    JSON.stringify([placeOf([]).file.real, found.value.kind, found.value.apiVersion]);
  const deployed = new Set(survey.subjects.map(keyOf));
  survey.subjects.push(...unbuilt.filter((own) => !deployed.has(keyOf(own))).flatMap(subjectOf));
  return survey;
}
