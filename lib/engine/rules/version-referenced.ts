import type { Catalogue } from '../../catalogue/catalogue';
import type { VersionReference } from '../../model/inventory';
import { compareReleases, isAfter } from '../../model/release';
import { groupBy } from '../../model/util/collections';
import { listSome } from '../../model/util/words';
import { defineSourceRule } from '../define-rule';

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

const evidence = 'Named at {places}.';
const RENDER =
  'The file does not show its kind. Render the file and pipe it in, to see which version to move to and how.';

export const versionReferenced = defineSourceRule({
  id: 'version-referenced',
  description:
    'A patch target, a policy, a `lookup`, a script, or a template that the values switch off names a version that the target removes.',
  messages: {
    reference: {
      title: 'A patch, policy or script names {path} {kinds}, which {release} removes',
      problem:
        '{release} removes {path} {kinds}: a patch, policy or script that names it can silently stop matching.',
      evidence,
      fix: 'Name the version that the objects move to, in the same commit as they do. Where the version is optional, as in a patch target, leave it out.',
    },
    switchedOff: {
      title: 'A template that is switched off has {path}, which {release} removes',
      impact: 'apply',
      problem: '{release} removes {path}. These values do not render the object, but it fails once they do.',
      evidence,
      fix: 'Move the template to a version that the target serves, or delete it. To see which version, check with --values or --set that switch it on.',
    },
    object: {
      severity: 'blocker',
      impact: 'apply',
      problem: '{release} removes {path}: an object at that version no longer applies.',
      evidence,
      fix: RENDER,
    },
    objectOfSomeKinds: {
      impact: 'apply',
      problem:
        '{release} removes {path} {kinds}: an object of such a kind at that version no longer applies.',
      evidence,
      fix: RENDER,
    },
  },
  check({ inventory, target, catalogue }) {
    const references = inventory.filesRead?.references ?? [];
    return [...groupBy(references, (entry) => `${entry.file} ${nameOf(entry)}`).values()].flatMap((alike) => {
      const removal = removalOf(alike[0], target, catalogue);
      if (!removal) return [];
      const { release, only } = removal;
      const [{ file, line, key = file }] = alike;
      const places = [...new Set(alike.map((reference) => `${file}:${reference.line}`))];
      const ofObject = only ? 'objectOfSomeKinds' : 'object';
      const ofName = alike.some(({ isSwitchedOff }) => isSwitchedOff) ? 'switchedOff' : 'reference';
      return {
        messageId: alike.some(({ isObject }) => isObject) ? ofObject : ofName,
        release,
        path: nameOf(alike[0]),
        subject: key,
        location: { file, line },
        values: {
          kinds: only && `for ${listSome(only, NAMES_SHOWN)}`,
          places: listSome(places, NAMES_SHOWN),
        },
      };
    });
  },
});
