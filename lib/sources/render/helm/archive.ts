import path from 'node:path';
import { remember } from '../../../model/util/collections';
import { UserError } from '../../../model/util/user-error';
import type { SourceFile } from '../repository';
import { readTar } from '../tar';

/** Helm's own limit. */
export const MAX_CHART_MEGABYTES = 100;

/** The files of a packaged chart, by their paths in the chart. Links are left out. */
export const unpackChart = remember((archive: SourceFile): Map<string, SourceFile> => {
  try {
    return new Map(
      [...readTar(archive.bytes, MAX_CHART_MEGABYTES)].flatMap(([written, bytes]) => {
        const inner = path.posix.join('/', written.replaceAll('\\', '/')).split('/').slice(2).join('/');
        const [name, key] = [
          `${archive.name}/${inner}`,
          `${archive.key.replace(/-v?\d+\.\d[^/]*$/, '')}/${inner}`,
        ];
        return inner ? [[inner, { path: null, name, key, bytes }]] : [];
      }),
    );
  } catch {
    throw new UserError(
      `${archive.name} is no packaged chart, or unpacks to more than ${MAX_CHART_MEGABYTES} MB`,
    );
  }
});
