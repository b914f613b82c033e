import { kindKey } from '../../model/group-kind';
import { VERSION_LABEL } from '../../model/keys';
import { covers, minorOf, parseRelease } from '../../model/release';
import { valuesAt } from '../../model/util/field-path';
import { asText } from '../../model/util/json';
import { UserError } from '../../model/util/user-error';
import { listSome } from '../../model/util/words';
import type { Catalogue } from '../catalogue';
import { ADDED_RELEASE_FORMAT_VERSION, type AddedReleaseFile } from '../format';
import { buildCatalogue } from './build';

// No release has dropped more. A cut-off or filtered bundle would look as if it did.
const USUAL_MAX_DROPPED = 3;
const NAMES_SHOWN = 3;

export interface Lesson {
  file: AddedReleaseFile;
  /** The kinds that the catalogue expected, and that the bundle lacks. */
  dropped: string[];
}

function refuseAnotherRelease(release: string, documents: unknown[]): void {
  const other = documents
    .map((crd) => parseRelease(asText(valuesAt(crd, ['metadata', 'labels', VERSION_LABEL])[0]) ?? ''))
    .find((label) => label !== null && minorOf(label) !== minorOf(release));
  if (other) throw new UserError(`These CRDs are labelled ${other}, not ${release}. Is it the right file?`);
}

export function learnRelease(
  release: string,
  documents: unknown[],
  catalogue: Catalogue,
  mayDropMany: boolean,
): Lesson {
  refuseAnotherRelease(release, documents);
  const { index, groups } = buildCatalogue([{ release: minorOf(release), documents }]);

  const present = new Set(index.kinds.map(kindKey));
  const expected = catalogue.kinds.filter(({ served }) => covers(served, release)).map(kindKey);
  const dropped = expected.filter((key) => !present.has(key));
  if (dropped.length > USUAL_MAX_DROPPED && !mayDropMany) {
    throw new UserError(
      `The bundle lacks ${listSome(dropped, NAMES_SHOWN)}, so it does not look like upstream's whole CRD asset. If the release really drops them, run: aso-ready catalogue add ${release} --accept-dropped-kinds`,
    );
  }
  const file = {
    formatVersion: ADDED_RELEASE_FORMAT_VERSION,
    release,
    index,
    groups: Object.fromEntries(groups),
  };
  return { file, dropped };
}
