import semver from 'semver';
import { maskText } from '../../../model/masking/mask-text';
import { UserError } from '../../../model/util/user-error';

export function isExactVersion(text: string | undefined): boolean {
  return /^v?\d+\.\d+\.\d+(?:[-+][\w.+-]+)?$/.test(text ?? '');
}

/** A range in the syntax of Helm, Flux and Argo CD, which differs a little from npm's. */
function allows(range: string, version: semver.SemVer): boolean {
  return range.split('||').some((group) => {
    const terms = group.replaceAll(',', ' ').replaceAll('=>', '>=').replaceAll('=<', '<=');
    // One pre-release in it, as in `>=1.0.0-0`, admits those of every version.
    const options = { includePrerelease: /\d-\w/.test(terms) };
    const excluded = [...terms.matchAll(/!=\s*(\S+)/g)].map(([, own = '']) => own);
    const rest = terms.replace(/!=\s*\S+/g, '').replace(/(?<![\d.]|\w-)(v?\d+\.\d+)-/g, '$1.0-');
    return (
      semver.satisfies(version, rest, options) &&
      !excluded.some((own) => semver.satisfies(version, own, options))
    );
  });
}

/** The one that is spelt so, or else the newest that the range allows. */
export function newestOf(versions: string[], range = '*'): string | undefined {
  if (versions.includes(range)) return range;
  const allowed = versions.flatMap((written) => {
    const version = semver.parse(written.replace(/^v?\d+\.\d+$/, '$&.0'), { loose: true });
    return version && allows(range, version) ? { written, version } : [];
  });
  return allowed.sort((left, right) => semver.compareBuild(right.version, left.version))[0]?.written;
}

/** A ref or a range as it is shown. It may have run on into the rest of a URL. */
export function shownVersion(written = '*'): string {
  return maskText(written.replace(/[?#&].*/s, '…'));
}

/** `what` reads "tag", or "version of redis". */
export function noneFits(what: string, range?: string): UserError {
  return new UserError(`it has no ${what} that matches ${shownVersion(range)}`);
}
