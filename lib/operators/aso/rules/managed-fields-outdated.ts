import type { ResourceContext, Rule } from '../../../engine/operator';
import { isHelm } from '../../../engine/read/field-managers';
import type { Observation } from '../../../model/finding';
import { compareReleases, isAfter, mayBeAhead } from '../../../model/release';
import { outdatedRelease } from './helm-release-outdated';
import { neighboursOf, NO_COMMAND, removalOf, rewriteManagedFields, successorOf } from './support/records';

function check(subject: ResourceContext): Observation[] {
  const { resource, catalogue, target } = subject;
  const { fieldManagers = [], group, name } = resource;
  const kind = catalogue.kind(resource);
  // Any other write succeeds and erases the entries, which only a server-side apply would miss.
  if (!kind || !fieldManagers.some(({ isApply }) => isApply) || outdatedRelease(subject)) return [];
  const outdated = fieldManagers
    // This one follows the manifest, which `version-removed` asks to move.
    .filter(({ isApply, version }) => !isApply || version !== resource.version?.version)
    .flatMap((entry) => {
      const removedIn = removalOf(kind, entry.version);
      return removedIn === null || isAfter(removedIn, target) ? [] : [{ ...entry, removedIn }];
    });
  const [removedIn] = outdated.map((entry) => entry.removedIn).sort(compareReleases);
  const successor = removedIn === undefined ? undefined : successorOf(kind, removedIn, subject);
  if (removedIn === undefined || !successor) return [];

  const entries = outdated.filter((entry) => entry.removedIn === removedIn);
  const { version: to, earliest } = successor;
  const isAhead = mayBeAhead(removedIn, subject);
  const neighbours = neighboursOf(subject, earliest);
  // On another object, such an entry may be the only sign of a manifest or a release that has yet to move.
  const isAlone = entries.some((entry) => entry.isApply || isHelm(entry));
  const witnesses = new Set(entries.map(({ manager, version }) => `${manager} at ${version}`));
  return [
    {
      severity: 'warning',
      release: isAhead ? removedIn : null,
      until: null,
      impact: null,
      path: 'metadata.managedFields',
      message: `Its managedFields name an API version that ${removedIn} ${isAhead ? 'removes' : 'removed'}. Without it, server-side apply fails until another write, such as ASO's next, erases every entry. After that, an apply that changes a value conflicts unless forced, and a field that you take out of the manifest stays set.`,
      evidence: `It is applied server-side, and has entries of ${[...witnesses].sort().join(', ')}.`,
      remedy: [
        isAlone && 'First see that nothing still applies the old version.',
        `Give the entries the version ${to}${mayBeAhead(earliest, subject) ? `, once you run ${earliest} or later` : ''}.`,
        neighbours
          ? `The command changes nothing else${isAlone ? '' : ', and serves each of this kind in the namespace'}:`
          : NO_COMMAND,
      ]
        .filter(Boolean)
        .join(' '),
      commands: neighbours && [
        rewriteManagedFields(neighbours, group, { entries, to, ...(isAlone && { name }) }),
      ],
      earliest,
    },
  ];
}

export const managedFieldsOutdated: Rule = {
  id: 'managed-fields-outdated',
  description: '`managedFields` names a removed API version, on an object that is applied server-side.',
  check,
};
