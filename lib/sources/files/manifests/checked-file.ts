import type { Resource } from '../../../model/resource';
import { withDistinctIds } from '../../../model/stable-id';
import type { Readers } from '../../operator';
import type { Content } from './found';
import { toResource } from './resource';

/** A file whose objects are judged and masked. Its assignments are not, until their target is known. */
export interface CheckedFile extends Omit<Content, 'objects' | 'otherObjects'> {
  /** As it is shown. */
  file: string;
  /** The same for every way of naming it, as `patchEntries` name it too. */
  key: string;
  resources: Resource[];
}

export function checkFile(
  { objects, otherObjects, ...rest }: Content,
  file: string,
  key: string,
  operators: Readers,
): CheckedFile {
  return {
    file,
    key,
    ...rest,
    resources: withDistinctIds(
      [...objects, ...otherObjects].map((found) => toResource(found, file, operators)),
    ),
  };
}
