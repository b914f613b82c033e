import type { CheckedFile } from '../../../sources/files/manifests/checked-file';
import type { FixedFile } from '.';

/** A selector that holds an object back is named in the summary, and need not be a warning as well. */
export function withoutReferencesNamed(files: CheckedFile[], fixed: Map<unknown, FixedFile>): CheckedFile[] {
  const obstacles = [...fixed.values()].flatMap(({ outcomes }) => outcomes.flatMap((own) => own.obstacles));
  const named = new Set(obstacles.map((obstacle) => obstacle.split(' selects by ')[0]));
  return files.map((own) => ({
    ...own,
    references: own.references.filter(({ line }) => !named.has(`${own.file}:${line}`)),
  }));
}
