import { maskText } from '../../model/masking/mask-text';
import { causeOf, readBytes } from '../../model/util/read-text';
import { UserError } from '../../model/util/user-error';
import { MAX_BUNDLE_MEGABYTES, parseBundle } from '../builder/parse-bundle';

export function isUrl(place: string): boolean {
  return /^https?:\/\//i.test(place);
}

/** The documents of a CRD bundle in a file or at an http(s) address. */
export async function readAsset(place: string): Promise<unknown[]> {
  try {
    if (!isUrl(place)) return parseBundle(await readBytes(place, MAX_BUNDLE_MEGABYTES), place);
    const { download } = await import('./download');
    return parseBundle(await download(place, MAX_BUNDLE_MEGABYTES), new URL(place).pathname);
  } catch (error) {
    const hint = isUrl(place)
      ? ' --releases-url names a mirror; or download it yourself, and run: aso-ready catalogue add VERSION FILE'
      : '';
    throw new UserError(`Cannot read ${maskText(place)}: ${causeOf(error)}.${hint}`);
  }
}
