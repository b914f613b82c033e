import type { Catalogue } from '../../catalogue/catalogue';
import type { Observation } from '../../model/finding';
import type { VersionReference } from '../../model/inventory';
import { compareReleases, isAfter } from '../../model/release';
import { groupBy } from '../../model/util/collections';
import { listSome } from '../../model/util/words';
import type { OperatorContext, Rule } from '../operator';

const NAMES_SHOWN = 5;

interface Removal {
  release: string;
  /** The kinds that lose every version named, where other kinds keep one. */
  only: string[] | null;
}

function removalOf(reference: VersionReference, target: string, catalogue: Catalogue): Removal | null {
  const ends = catalogue.kinds
    .filter(({ group, kind }) => group === reference.group && (reference.kind ?? kind) === kind)
    .map(({ kind, versions }) => ({
      kind,
      releases: reference.versions
        .flatMap((name) => versions.get(name) ?? [])
        .map(({ served }) => served.until),
    }))
    .filter(({ releases }) => releases.length > 0);
  const lost = ends.filter(({ releases }) => releases.every((until) => until && !isAfter(until, target)));
  const release = lost
    .flatMap(({ releases }) => releases.flatMap((until) => until ?? []))
    .sort(compareReleases)
    .at(-1);
  return release ? { release, only: lost.length < ends.length ? lost.map(({ kind }) => kind) : null } : null;
}

function nameOf({ group, versions, kind }: VersionReference): string {
  return `${group}/${versions.join(',')}${kind ? `/${kind}` : ''}`;
}

function observe(alike: [VersionReference, ...VersionReference[]], { release, only }: Removal): Observation {
  const [first] = alike;
  const { file, line } = first;
  const isObject = alike.some((reference) => reference.isObject);
  const scope = only ? ` for ${listSome(only, NAMES_SHOWN)}` : '';
  const effect = isObject
    ? `an object ${only ? 'of such a kind ' : ''}at that version no longer applies`
    : 'what names it can silently stop matching';
  const places = [...new Set(alike.map((reference) => `${file}:${reference.line}`))];
  return {
    severity: isObject && !only ? 'blocker' : 'warning',
    release,
    until: null,
    impact: isObject ? 'apply' : null,
    path: nameOf(first),
    subject: file,
    location: { file, line },
    message: `${release} removes ${nameOf(first)}${scope}: ${effect}.`,
    evidence: `Named at ${listSome(places, NAMES_SHOWN)}.`,
    remedy: isObject
      ? 'Its kind could not be told. Render the file and pipe it in, to see which version to move to and how.'
      : 'Name the version that the objects move to, in the same commit as they do. Where the version is optional, as in a patch target, leave it out.',
  };
}

export const versionReferenced: Rule<OperatorContext> = {
  id: 'version-referenced',
  description: 'A patch target, a policy, a `lookup` or a script names a version that the target removes.',
  check({ inventory, target, catalogue }) {
    const references = inventory.filesRead?.references ?? [];
    return [...groupBy(references, (entry) => `${entry.file} ${nameOf(entry)}`).values()].flatMap((alike) => {
      const removal = removalOf(alike[0], target, catalogue);
      return removal ? observe(alike, removal) : [];
    });
  },
};
