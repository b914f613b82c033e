import { minorsOf, type Catalogue } from '../../catalogue/catalogue';
import { compareReleases, isAfter, minorOf } from '../../model/release';

export function minorBefore(release: string, catalogue: Catalogue): string | undefined {
  return minorsOf(catalogue).findLast((minor) => isAfter(minorOf(release), minor));
}

/**
 * The releases that an installation passes through, a minor at a time, to the target and on to the newest.
 * CAPZ leaves some out, and its users cannot stop on those.
 */
export function releasesAfter(
  installed: string,
  target: string,
  isCapz: boolean,
  catalogue: Catalogue,
): string[] {
  const shipped = Object.keys(catalogue.notes.capzReleases);
  const isSkipped = (minor: string): boolean =>
    isCapz && !shipped.includes(minor) && shipped.some((release) => isAfter(release, minor));
  return [...minorsOf(catalogue).filter((minor) => minor !== minorOf(target) && !isSkipped(minor)), target]
    .filter((release) => isAfter(release, installed))
    .sort(compareReleases);
}
