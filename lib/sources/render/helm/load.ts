import path from 'node:path';
import { maskName } from '../../../model/masking/shapes';
import { stableId } from '../../../model/stable-id';
import { groupBy, memoize, remember } from '../../../model/util/collections';
import { asList, asObject, asText } from '../../../model/util/json';
import { UserError } from '../../../model/util/user-error';
import { shownAddress } from '../../../model/address';
import { MANIFEST_NAME } from '../../files/file-names';
import { distributionOf, fork, join, noteFailure, notePin, readRemote, type Build } from '../build';
import { at, itemsAt, orThrow, parseFile, textOf, type Located } from '../located';
import type { RemoteChart } from '../remote/remotes';
import type { Repository, SourceFile } from '../repository';
import { unpackChart } from './archive';
import { chartsIn, templatesOf, type Chart, type Missing } from './chart';
import { OWN_FILE, readChartFolder } from './read-folder';

const MAX_DEPTH = 20;

/** Where a chart's `file://` dependencies start, and the charts that depend on it. */
interface Home {
  folder: string;
  repository: Repository;
  above: string[];
}

const folderReader = remember((repository: Repository) =>
  memoize((folder: string) => readChartFolder(folder, repository)),
);

/** Whether it is the operator's chart as upstream publishes it, which holds none of the user's resources. */
export function notePinnedChart(
  { url, name, version }: RemoteChart,
  place: Located,
  images: Located[],
  build: Build,
): boolean {
  const distribution = distributionOf(build);
  const own = distribution?.ofChart(url, name, version);
  if (!distribution || !own) return false;
  const releaseOf = ({ value }: Located): string | null => distribution.ofImageValues(asObject(value));
  const image = images.find(releaseOf);
  if (image) notePin(build, releaseOf(image), 'image', image);
  if (own.release) notePin(build, own.release, 'chart', place);
  else if (!image)
    build.notices.push(
      `The chart ${name} is pinned to no one release, so name the installed one with --from.`,
    );
  return own.isUpstream;
}

/** `values` are the highest first. Null where it was not read. */
export async function loadRemoteChart(
  wanted: RemoteChart,
  version: Located,
  values: Located[],
  build: Build,
  depth = 0,
): Promise<Chart | null> {
  if (
    notePinnedChart(
      wanted,
      version,
      values.map((own) => at(own, 'image')),
      build,
    )
  )
    return null;
  const what = `the chart ${maskName(wanted.name)}`;
  const found = await readRemote(build, { url: wanted.url, what }, () => build.remotes.chart(wanted));
  if (!found) return null;
  return 'folder' in found
    ? loadChart(found.folder, found.repository, build)
    : used(await assemble(unpackChart(found), null, build, depth), build);
}

async function loadDependency(
  entry: Located,
  home: Home | null,
  build: Build,
  depth: number,
): Promise<Chart | Missing> {
  const [name = '', url = '', version] = ['name', 'repository', 'version'].map(
    (key) => asText(at(entry, key).value) ?? undefined,
  );
  // What is noted of it counts only if the values enable it.
  const held: Build = fork(build);
  const wanted = { url, name, version };
  let chart: Chart | null = null;
  try {
    if (url.startsWith('file://') && home) {
      const { real } = home.repository.resolve(home.folder, url.slice('file://'.length));
      chart = await loadAt({ ...home, folder: real, above: [...home.above, home.folder] }, build, depth + 1);
    } else if (url === '' || url.startsWith('file://'))
      throw new UserError(`The chart ${maskName(name)} is not in charts/`);
    else if (/^(@|alias:)/.test(url))
      held.unread.push({
        address: `Helm repository ${maskName(url.replace(/^(@|alias:)/, ''))}`,
        what: `the chart ${maskName(name)}`,
        advice: 'Run helm dependency build first.',
      });
    else chart = await loadRemoteChart(wanted, at(entry, 'version'), [], held, depth + 1);
  } catch (error) {
    noteFailure(held, entry.placeOf([]), error, 'This dependency was left out.');
  }
  function note(own: Build, image: unknown): void {
    join(own, { ...held, pins: [], notices: [] });
    notePinnedChart(wanted, at(entry, 'version'), [{ value: image, placeOf: () => entry.placeOf([]) }], own);
  }
  if (!chart) return { id: stableId(shownAddress(url), name, version ?? null), name, note };
  join(build, held);
  return chart;
}

async function assemble(
  all: Map<string, SourceFile>,
  home: Home | null,
  build: Build,
  depth: number,
): Promise<Chart> {
  if (depth > MAX_DEPTH) throw new UserError(`Its charts are nested deeper than the limit of ${MAX_DEPTH}`);
  const parts = groupBy(all, ([name]) => /^charts\/([^/]+)/.exec(name)?.[1]);
  const files = new Map(parts.get(undefined));
  const documentOf = (name: string): Located | undefined => {
    const file = files.get(name);
    return file && orThrow(parseFile(file))[0];
  };
  const written = documentOf('Chart.yaml');
  if (!written)
    throw new UserError(`${home ? home.repository.nameOf(home.folder) : 'The chart'} has no Chart.yaml`);

  const [subcharts, missing]: [Chart[], Missing[]] = [[], []];
  for (const [name, own] of parts) {
    if (name === undefined || /^[._]/.test(name)) continue;
    const inner = new Map(own.map(([file, content]) => [file.slice(`charts/${name}/`.length), content]));
    if (inner.has('Chart.yaml'))
      subcharts.push(
        await assemble(
          inner,
          home && { ...home, folder: path.join(home.folder, 'charts', name) },
          build,
          depth + 1,
        ),
      );
    else if (name.endsWith('.tgz'))
      subcharts.push(await assemble(unpackChart(own[0][1]), null, build, depth + 1));
    if (name.endsWith('.tgz')) build.files.add(own[0][1]);
  }
  const entries = itemsAt(documentOf('requirements.yaml') ?? written, 'dependencies');
  for (const entry of entries) {
    const { name } = asObject(entry.value);
    if ([...subcharts.map(({ manifest }) => manifest), ...missing].some((own) => own.name === name)) continue;
    const loaded = await loadDependency(entry, home, build, depth);
    if ('manifest' in loaded) subcharts.push(loaded);
    else missing.push(loaded);
  }
  const dependencies = asList(entries.map(({ value }) => value))
    .map(asObject)
    .map((own) =>
      missing.some(({ name }) => name === own.name)
        ? { ...own, version: '0.0.0', 'import-values': undefined }
        : own,
    );
  // Helm would hold `kubeVersion` against its own default, which says nothing of the cluster.
  return {
    manifest: { ...asObject(written.value), kubeVersion: undefined, dependencies },
    files,
    subcharts,
    missing,
  };
}

function loadAt(home: Home, build: Build, depth: number): Promise<Chart> {
  const { folder, repository, above } = home;
  if (above.includes(folder))
    throw new UserError(
      `It closes a cycle: ${[...above.slice(above.indexOf(folder)), folder].map(repository.nameOf).join(' → ')}`,
    );
  if (repository.resolve(folder, '.').isFolder)
    return assemble(folderReader(repository)(folder), home, build, depth);
  build.files.add(repository.read(folder));
  return assemble(unpackChart(repository.read(folder)), null, build, depth);
}

/** A file beside the templates, such as another environment's values, is the chart's only if they name it or its folder. */
function used(chart: Chart, build: Build): Chart {
  for (const template of templatesOf(chart)) build.templates.add(template);
  for (const { files } of chartsIn(chart)) {
    const own = [...files].flatMap(([name, file]) => (OWN_FILE.test(name) ? file : []));
    const isNamed = memoize((top: string) => own.some((file) => textOf(file).includes(`"${top}`)));
    for (const [name, file] of files) {
      if (!OWN_FILE.test(name) && !isNamed(name.replace(/\/.*/, '/'))) continue;
      build.files.add(file);
      // The values may switch off the template that prints it.
      if (!OWN_FILE.test(name) && MANIFEST_NAME.test(name)) build.templates.add(file);
    }
  }
  return chart;
}

/** A chart's folder or archive, with its dependencies as far as they can be had. */
export async function loadChart(real: string, repository: Repository, build: Build): Promise<Chart> {
  return used(await loadAt({ folder: real, repository, above: [] }, build, 0), build);
}
