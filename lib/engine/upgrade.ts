import type { Catalogue } from '../catalogue/catalogue';
import { catalogueFor } from '../catalogue/for-inventory';
import type { Gap, Inventory } from '../model/inventory';
import { installedIn, pinsOf } from '../model/operators';
import type { UpgradeOptions, Releases } from '../model/options';
import { isAfter, laterOf, mayBeAhead, minorOf, minorsBetween, parseRelease } from '../model/release';
import { UserError } from '../model/util/user-error';
import type { OperatorChecks, OperatorContext } from './operator';

/** Reads `2.20`, `v2.20.0` or `aso@2.20`. */
export function readRelease(text: string, catalogue: Catalogue): string {
  const release = parseRelease(text.replace(`${catalogue.name}@`, ''));
  if (release) return release;
  const example = newestBuiltIn(catalogue);
  throw new UserError(
    `${JSON.stringify(text)} is not a release of ${catalogue.title}; write one like ${example.slice(1).replace(/\.0$/, '')} or ${example}`,
  );
}

/** ASO has five or six releases a year, so one further ahead than this is a slip of the pen. */
const MAX_MINORS_AHEAD = 30;

function newestRelease({ releases }: Catalogue, needsSchemas: boolean): string {
  const newest = releases.findLast(({ hasSchemas }) => hasSchemas || !needsSchemas);
  if (!newest) throw new Error('The catalogue holds no release');
  return newest.version;
}

function newestBuiltIn(catalogue: Catalogue): string {
  const newest = catalogue.releases.findLast(({ hasSchemas, isAdded }) => hasSchemas && !isAdded);
  return newest?.version ?? newestRelease(catalogue, false);
}

/** Whether upstream may have published it since the built-in schemas were made. */
function isNewer(release: string, catalogue: Catalogue): boolean {
  return (
    release.split('.')[0] === newestBuiltIn(catalogue).split('.')[0] &&
    isAfter(minorOf(release), newestBuiltIn(catalogue)) &&
    minorsBetween(newestRelease(catalogue, false), release).length < MAX_MINORS_AHEAD
  );
}

export function readListedTarget(text: string, catalogue: Catalogue, releases = catalogue.releases): string {
  const target = readRelease(text, catalogue);
  if (releases.some(({ version }) => version === target)) return target;
  throw new UserError(
    `The catalogue does not list ${target}; it knows ${releases[0]?.version} to ${releases.at(-1)?.version}.`,
  );
}

/** A target that is newer than the catalogue is reported as not checked, with the way to get its schemas. */
export function readTarget(text: string, catalogue: Catalogue): string {
  const target = readRelease(text, catalogue);
  return isNewer(target, catalogue) ? target : readListedTarget(text, catalogue);
}

/** What --fetch downloads: the target, and then each release back to the installed one, unless it has schemas. */
export function missingReleases({ from, target }: UpgradeOptions, catalogue: Catalogue): string[] {
  const last = target ?? laterOf(newestRelease(catalogue, false), from ?? newestBuiltIn(catalogue));
  if (!isNewer(last, catalogue)) return [];
  const way = minorsBetween(newestBuiltIn(catalogue), last).filter(
    (minor) => from === undefined || !isAfter(minorOf(from), minor),
  );
  return [last, ...way.toReversed()].filter((release) => !catalogue.hasSchemas(release));
}

export function defaultTarget(installed: string | null, catalogue: Catalogue): string {
  const withSchemas = newestRelease(catalogue, true);
  if (mayBeAhead(withSchemas, { installed })) return withSchemas;
  const newest = newestRelease(catalogue, false);
  // Whoever runs a release that is newer than the catalogue has asked for no downgrade.
  return installed && isNewer(installed, catalogue) ? laterOf(installed, newest) : newest;
}

export function upgradeOf(
  inventory: Inventory,
  operator: OperatorChecks,
  asked: Releases,
): OperatorContext['main'] {
  const catalogue = catalogueFor(inventory, operator.catalogue);
  // Of pins that disagree, the oldest has the most ahead of it.
  const installed =
    asked.from ?? pinsOf(inventory, operator.name)[0]?.release ?? installedIn(inventory, operator.name);
  return { catalogue, installed, target: asked.target ?? operator.defaultTarget(installed, catalogue) };
}

function noSchemasGap(release: string, consequence: string, catalogue: Catalogue): Gap {
  const fix = isNewer(release, catalogue)
    ? ` Run again with --fetch, or run: aso-ready catalogue add ${release}`
    : '';
  return { reason: 'no-schemas', subject: release, message: `${consequence}${fix}` };
}

export function upgradeGaps({ inventory, installed, target, catalogue }: OperatorContext): Gap[] {
  const installation = inventory.installations[catalogue.name];
  const gaps: Gap[] = [];
  if (installed === null && installation) {
    const message = 'No Deployment or label that could be read names it. Give it with --from.';
    gaps.push({ reason: 'installed-unknown', subject: 'the installed release', message });
  }
  const isListed = (release: string): boolean =>
    catalogue.releases.some(({ version }) => version === release);
  if (installed !== null && installed !== target && !catalogue.hasSchemas(installed)) {
    const message =
      'aso-ready does not have the CRDs of the installed release, so what that accepts today was not checked.';
    gaps.push(noSchemasGap(installed, message, catalogue));
  }
  if (!catalogue.hasSchemas(target)) {
    const message = isListed(minorOf(target))
      ? "aso-ready has only the target's announced changes, not its CRDs, and announcements miss some."
      : 'The target is newer than any release that aso-ready knows, so what it breaks was not checked.';
    gaps.push(noSchemasGap(target, message, catalogue));
  }
  for (const minor of installation && installed !== null ? minorsBetween(installed, target) : []) {
    if (isListed(minor)) continue;
    gaps.push(noSchemasGap(minor, 'The upgrade passes this release, and nothing is known of it.', catalogue));
  }
  if (installed !== null && isAfter(installed, target)) {
    const message = `It is below the installed ${installed}. ${catalogue.title} does not support downgrades, and one cannot be checked.`;
    gaps.push({ reason: 'downgrade', subject: target, message });
  }
  return gaps;
}
