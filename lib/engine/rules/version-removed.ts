import { isStored } from '../../model/predicates';
import { laterOf, type Upgrade } from '../../model/release';
import { whenSentence } from '../../model/window';
import { defineRule } from '../define-rule';
import { findReplacement, toVersionChange } from '../replacement';
import {
  describeReplacement,
  shortReplacement,
  moveToAnotherVersion,
  type MoveAdvice,
} from './support/fixes';
import { causedBy, invalidFields, type InvalidField } from './support/invalid-fields';
import { namedRemovals, type NamedRemoval } from './support/named-removals';

function effectOf({ resource, facts, operator: { title, advice } }: InvalidField): string {
  if (!isStored(resource)) return 'the manifest no longer applies';
  return facts.path === 'apiVersion'
    ? advice.storedAtRemovedVersion
    : `${title} can then neither update nor delete the resource`;
}

function moveNamed(
  { api, kind, facts: { release } }: NamedRemoval,
  { installed, target }: Upgrade,
): MoveAdvice & { earliest?: string } {
  const { group, version, advice } = api;
  const spec = api.spec();
  const replacement =
    kind && findReplacement({ kind, from: version, spec, removedIn: release, installed, target });
  if (!replacement) return { fix: `Name a version that ${release} serves. ${advice.beforeMoving}` };

  const { name, served } = replacement.version;
  const opens = replacement.window.from ?? served.from;
  const move = {
    earliest: laterOf(opens, installed ?? opens),
    window: replacement.window,
    replacement: toVersionChange(version, replacement),
  };
  if (api.isOnlyRead)
    return {
      ...move,
      fix: `Read ${group}/${name} instead, and check the jsonPath against it. ${whenSentence(move.window)}`,
    };
  const unchecked = spec || replacement.isRename ? '' : ' Its fields were not compared with that version.';
  return {
    ...move,
    shortFix: `${shortReplacement(replacement)}${unchecked}`,
    fix: `${describeReplacement(group, replacement)}${unchecked} ${advice.beforeMoving}`,
  };
}

export const versionRemoved = defineRule({
  id: 'version-removed',
  description: 'A release stops serving the API version that the author wrote, or that a template names.',
  severity: 'by release',
  isCacheable: true,
  order: -2,
  example: { before: 'apiVersion: GROUP/REMOVED_VERSION', after: 'apiVersion: GROUP/SERVED_VERSION' },
  messages: {
    removed: {
      title: '{release} removes API version {version}',
      shortFix: '{shortFix}',
      problem: '{release} removes API version {version}: {effect}.',
      fix: '{fix}',
    },
    named: {
      title: '{owner} {release} removes API version {version} of {kind}',
      shortFix: '{shortFix}',
      caution: '{caution}',
      problem: '{owner} {release} removes API version {version} of {kind}: {effect}.',
      fix: '{fix}',
    },
  },
  check: (context) => [
    ...invalidFields(context, causedBy('version')).map((invalid) => {
      const { fix, shortFix, ...move } = moveToAnotherVersion(invalid);
      const values = { version: invalid.error.version, effect: effectOf(invalid), fix, shortFix };
      return { ...invalid.facts, ...move, messageId: 'removed' as const, values };
    }),
    ...namedRemovals(context, 'version').map((removal) => {
      const { group, kind, version, advice } = removal.api;
      const { fix, shortFix, ...move } = moveNamed(removal, context.main);
      const values = {
        owner: context.main.catalogue.title,
        version,
        kind: kind ?? group,
        effect: advice.effect,
        fix,
        shortFix,
        caution: !removal.api.isOnlyRead && advice.beforeMoving,
      };
      return { ...removal.facts, ...move, messageId: 'named' as const, values };
    }),
  ],
});
