import { isStored } from '../../model/predicates';
import { laterOf, type Upgrade } from '../../model/release';
import { defineRule } from '../define-rule';
import { findReplacement } from '../replacement';
import { describeReplacement, moveToAnotherVersion } from './support/fixes';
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
): { fix: string; earliest?: string } {
  const { group, version, advice } = api;
  const spec = api.spec();
  const replacement =
    kind && findReplacement({ kind, from: version, spec, removedIn: release, installed, target });
  if (!replacement) return { fix: `Name a version that ${release} serves. ${advice.beforeMoving}` };

  const { name, served } = replacement.version;
  const earliest = laterOf(served.from, installed ?? served.from);
  if (api.isOnlyRead)
    return { earliest, fix: `Read ${group}/${name} instead, and check the jsonPath against it.` };
  const unchecked = spec || replacement.isRename ? '' : ' Its fields were not compared with that version.';
  return {
    earliest,
    fix: `${describeReplacement(group, replacement, installed)}${unchecked} ${advice.beforeMoving}`,
  };
}

export const versionRemoved = defineRule({
  id: 'version-removed',
  description: 'A release stops serving the API version that the author wrote, or that a template names.',
  severity: 'by release',
  isCacheable: true,
  order: -2,
  messages: {
    removed: { problem: '{release} removes API version {version}: {effect}.', fix: '{fix}' },
    named: { problem: '{owner} {release} removes API version {version} of {kind}: {effect}.', fix: '{fix}' },
  },
  check: (context) => [
    ...invalidFields(context, causedBy('version')).map((invalid) => ({
      ...invalid.facts,
      messageId: 'removed' as const,
      values: {
        version: invalid.error.version,
        effect: effectOf(invalid),
        fix: moveToAnotherVersion(invalid),
      },
    })),
    ...namedRemovals(context, 'version').map((removal) => {
      const { group, kind, version, advice } = removal.api;
      const { fix, earliest } = moveNamed(removal, context.main);
      const values = {
        owner: context.main.catalogue.title,
        version,
        kind: kind ?? group,
        effect: advice.effect,
        fix,
      };
      return { ...removal.facts, messageId: 'named' as const, earliest, values };
    }),
  ],
});
