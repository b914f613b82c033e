import { defineRule } from '../../../engine/define-rule';
import { isHelm } from '../../../engine/read/field-managers';
import { compareReleases, isAfter } from '../../../model/release';
import { outdatedRelease } from './helm-release-outdated';
import {
  neighboursOf,
  NO_COMMAND,
  onceOn,
  removalOf,
  rewriteManagedFields,
  successorOf,
  timeOfRemoval,
} from './support/records';

export const managedFieldsOutdated = defineRule({
  id: 'managed-fields-outdated',
  description: '`managedFields` names a removed API version, on an object that is applied server-side.',
  path: 'metadata.managedFields',
  isCacheable: true,
  order: -1,
  messages: {
    outdated: {
      title: 'managedFields name a version that {removedIn} {removes}',
      problem:
        "Its managedFields name an API version that {removedIn} {removes}. Without it, server-side apply fails until another write, such as ASO's next, erases every entry. After that, an apply that changes a value conflicts unless forced, and a field that you take out of the manifest stays set.",
      evidence: 'It is applied server-side, and its managedFields list {managers}.',
      fix: '{first} Change the apiVersion of those managedFields entries to {to}{when}. {how}',
    },
  },
  check(context) {
    const { resource, catalogue, target } = context;
    const { fieldManagers = [], group, name } = resource;
    const kind = catalogue.kind(resource);
    // Any other write succeeds and erases the entries, which only a server-side apply would miss.
    if (!kind || !fieldManagers.some(({ isApply }) => isApply) || outdatedRelease(context)) return null;
    const outdated = fieldManagers
      // This one follows the manifest, which `version-removed` asks to move.
      .filter(({ isApply, version }) => !isApply || version !== resource.version?.version)
      .flatMap((entry) => {
        const removedIn = removalOf(kind, entry.version);
        return removedIn === null || isAfter(removedIn, target) ? [] : [{ ...entry, removedIn }];
      });
    const [removedIn] = outdated.map((entry) => entry.removedIn).sort(compareReleases);
    const successor = removedIn === undefined ? undefined : successorOf(kind, removedIn, context);
    if (removedIn === undefined || !successor) return null;

    const entries = outdated.filter((entry) => entry.removedIn === removedIn);
    const { version: to, earliest } = successor;
    const { release, removes } = timeOfRemoval(removedIn, context);
    const neighbours = neighboursOf(context, earliest);
    // On another object, such an entry may be the only evidence of a manifest or a release that has yet to move.
    const isAlone = entries.some((entry) => entry.isApply || isHelm(entry));
    const managers = new Set(entries.map(({ manager, version }) => `${manager} at ${version}`));
    return {
      messageId: 'outdated',
      release,
      earliest,
      window: release ? { from: earliest, before: release } : undefined,
      commands: neighbours && [
        rewriteManagedFields(neighbours, group, { entries, to, ...(isAlone && { name }) }),
      ],
      values: {
        removedIn,
        removes,
        to,
        managers: [...managers].sort().join(', '),
        first: isAlone && 'First see that nothing still applies the old version.',
        when: onceOn(earliest, context),
        how: neighbours
          ? `The command changes nothing else${isAlone ? '' : ', and covers every object of this kind in the namespace'}:`
          : NO_COMMAND,
      },
    };
  },
});
