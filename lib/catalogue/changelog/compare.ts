import { covers, isAfter } from '../../model/release';
import type { Schema } from '../../model/schema';
import type { JsonObject } from '../../model/util/json';
import type { Catalogue } from '../catalogue';
import { valueAtRelease, type ApiVersion } from '../kind';
import { fieldChanges } from './field-changes';
import type { Comparison, Revision } from './types';
import { areTwins } from './version-order';

/** The last release that serves both or, if none does, the closest release of `version` to `other`. */
function releaseToCompare(version: ApiVersion, other: ApiVersion, catalogue: Catalogue): string {
  const own = catalogue.releases
    .filter((release) => release.hasSchemas && covers(version.served, release.version))
    .map((release) => release.version);
  const shared = own.findLast((release) => covers(other.served, release));
  const closest = isAfter(version.served.from, other.served.from) ? own[0] : own.at(-1);
  return shared ?? closest ?? version.served.from;
}

function specAt(version: ApiVersion, release: string): Schema {
  return valueAtRelease(version.specHistory(), release) ?? {};
}

/**
 * Within one release where possible, so that what a release did to every version is not blamed on one.
 * With a resource's masked `document`, each change says whether that sets its field.
 */
export function compareVersions(
  from: ApiVersion,
  to: ApiVersion,
  catalogue: Catalogue,
  document?: JsonObject,
): Comparison {
  const [before, after] = [releaseToCompare(from, to, catalogue), releaseToCompare(to, from, catalogue)];
  return {
    from: { version: from.name, release: before },
    to: { version: to.name, release: after },
    isTwin: areTwins(from.name, to.name),
    changes: fieldChanges(specAt(from, before), specAt(to, after), document),
  };
}

/** What a comparison within one release cannot show. */
export function revisionsOf(version: ApiVersion): Revision[] {
  return version
    .specHistory()
    .map(([release, spec], index, history) => ({
      release,
      changes: fieldChanges(history[index - 1]?.[1] ?? spec, spec).filter(({ isBreaking }) => isBreaking),
    }))
    .filter(({ changes }) => changes.length > 0)
    .reverse();
}
