import type { Catalogue } from '../../../catalogue/catalogue';
import { withDistinctIds } from '../../../model/stable-id';
import type { Resource } from '../../../model/inventory';
import type { Content } from './found';
import { toResource } from './resource';

/** A file whose objects are judged and masked. Its assignments are not, until their target is known. */
export interface JudgedFile extends Omit<Content, 'objects' | 'otherObjects'> {
  /** As it is shown. */
  file: string;
  /** The same for every way of naming it, as `patchEntries` name it too. */
  key: string;
  resources: Resource[];
}

export function judgeFile(
  { objects, otherObjects, ...rest }: Content,
  file: string,
  key: string,
  catalogue: Catalogue,
): JudgedFile {
  return {
    file,
    key,
    ...rest,
    resources: withDistinctIds(
      [...objects, ...otherObjects].map((found) => toResource(found, file, catalogue)),
    ),
  };
}
