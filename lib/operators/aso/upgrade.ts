import type { Catalogue } from '../../catalogue/catalogue';
import { isAfter, minorsBetween, parseRelease } from '../../catalogue/release';
import type { Upgrade } from '../../checks/support/rule';
import { mayBeAhead } from '../../checks/support/timing';
import { installedIn } from '../../inventory/installation';
import type { Gap, Inventory } from '../../inventory/types';
import type { Choice } from '../../report/choice';
import { UserError } from '../../shared/user-error';
import { OPERATOR_NAME } from './keys';

/** Reads `2.20`, `v2.20.0` or `aso@2.20`. */
export function readRelease(text: string): string {
  const release = parseRelease(text.replace(new RegExp(`^${OPERATOR_NAME}@`), ''));
  if (!release)
    throw new UserError(`${JSON.stringify(text)} is not a release of ASO; write one like 2.20 or v2.20.0`);
  return release;
}

export function readTarget(text: string, { releases }: Catalogue): string {
  const target = readRelease(text);
  if (releases.some(({ version }) => version === target)) return target;
  throw new UserError(
    `The catalogue does not list ${target}; it knows ${releases[0]?.version} to ${releases.at(-1)?.version}. A newer one is learnt with: aso-ready catalogue add VERSION`,
  );
}

function newestRelease({ releases }: Catalogue, needsSchemas: boolean): string {
  const newest = releases.findLast(({ hasSchemas }) => hasSchemas || !needsSchemas);
  if (!newest) throw new Error('The catalogue holds no release');
  return newest.version;
}

export function upgradeOf({ installation }: Inventory, choice: Choice, catalogue: Catalogue): Upgrade {
  const installed = choice.from ?? installedIn({ installation });
  const withSchemas = newestRelease(catalogue, true);
  const isAhead = mayBeAhead(withSchemas, { installed });
  return { installed, target: choice.target ?? (isAhead ? withSchemas : newestRelease(catalogue, false)) };
}

export function upgradeGaps(
  { installation }: Inventory,
  { installed, target }: Upgrade,
  catalogue: Catalogue,
): Gap[] {
  const gaps: Gap[] = [];
  if (installed === null && installation) {
    const message = 'No Deployment or label that could be read names it. Give it with --from.';
    gaps.push({ reason: 'installed-unknown', subject: 'the installed release', message });
  }
  if (installed !== null && installed !== target && !catalogue.hasSchemas(installed)) {
    const message = `The catalogue has no schemas of the installed release, so what it accepts today is not known.${isAfter(installed, newestRelease(catalogue, true)) ? ` Close this gap with: aso-ready catalogue add ${installed}` : ''}`;
    gaps.push({ reason: 'no-schemas', subject: installed, message });
  }
  if (!catalogue.hasSchemas(target)) {
    const message = `The catalogue knows the target by its announced changes alone, and upstream's announcements miss some. Close this gap with: aso-ready catalogue add ${target}`;
    gaps.push({ reason: 'no-schemas', subject: target, message });
  }
  for (const minor of installation && installed !== null ? minorsBetween(installed, target) : []) {
    if (catalogue.releases.some(({ version }) => version === minor)) continue;
    const message = `The upgrade passes this release, and nothing is known of it. Close this gap with: aso-ready catalogue add ${minor}`;
    gaps.push({ reason: 'no-schemas', subject: minor, message });
  }
  if (installed !== null && isAfter(installed, target)) {
    const message = `It is below the installed ${installed}. ASO does not support downgrades, and one cannot be judged.`;
    gaps.push({ reason: 'downgrade', subject: target, message });
  }
  return gaps;
}
