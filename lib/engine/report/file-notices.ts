import type { FilesRead } from '../../model/inventory';
import { ASO_V1_GROUP } from '../../model/keys';
import { groupBy } from '../../model/util/collections';
import { count, listSome } from '../../model/util/words';

const PATHS_SHOWN = 5;
const OLDER_SNAPSHOT =
  'An earlier aso-ready took this snapshot. In a folder it skipped Terraform, Jinja, Jsonnet and other such files, so the verdict does not cover them. Take a new snapshot.';

/** What was left out of the files on purpose. */
export function fileNotices({ files, skipped, asoV1Objects = [] }: Partial<FilesRead>): string[] {
  if (!skipped) return files === undefined ? [] : [OLDER_SNAPSHOT];
  const notices = [...groupBy(skipped, ({ by }) => by)].map(([by, entries]) => {
    const paths = entries.map(({ path }) => path);
    const folders = paths.filter((path) => path.endsWith('/')).length;
    const files = paths.length - folders;
    const amounts = [files > 0 && count(files, 'file'), folders > 0 && count(folders, 'folder')];
    return `Skipped ${amounts.filter(Boolean).join(' and ')} that ${by} names: ${listSome(paths, PATHS_SHOWN)}.`;
  });
  if (asoV1Objects.length === 0) return notices;
  const places = asoV1Objects.map(({ file, line }) => `${file}:${line}`);
  return [
    ...notices,
    `ASO v1 (${ASO_V1_GROUP}) is unsupported, so the verdict leaves out ${count(places.length, 'object')}: ${listSome(places, PATHS_SHOWN)}.`,
  ];
}
