import type { ResourceContext, Rule } from '../../../engine/operator';
import { findReplacement } from '../../../engine/replacement';
import { describeReplacement } from '../../../engine/rules/support/fixes';
import type { Observation } from '../../../model/finding';
import { laterOf } from '../../../model/release';
import { PRUNING_WARNING } from '../advice';
import { removalsIn, type Removal } from '../removals';
import { renderingsOf } from '../renderings';

/** The spec of an object that the text became, so that both get the same advice. */
function renderedSpec({ use }: Removal, { resource, inventory }: ResourceContext): unknown {
  const { instancesOf, find } = renderingsOf(inventory);
  return instancesOf(resource)
    .flatMap(({ details }) => details.rendered)
    .filter(({ group, kind }) => group === use.group && kind === use.kind)
    .map(find)
    .find((rendered) => rendered?.version?.version === use.version)?.document.spec;
}

function remedyFor(removal: Removal, subject: ResourceContext): Pick<Observation, 'remedy' | 'earliest'> {
  const { use, kind, release } = removal;
  const { installed, target } = subject.main;
  const spec = renderedSpec(removal, subject);
  const replacement =
    kind && findReplacement({ kind, from: use.version, spec, removedIn: release, installed, target });
  if (!replacement) return { remedy: `Name a version that ${release} serves. ${PRUNING_WARNING}` };

  const { name, served } = replacement.version;
  const earliest = laterOf(served.from, installed ?? served.from);
  if (use.line === null)
    return { earliest, remedy: `Read ${use.group}/${name} instead, and check the jsonPath against it.` };
  const unchecked = spec || replacement.isRename ? '' : ' Its fields were not compared with that version.';
  return {
    earliest,
    remedy: `${describeReplacement(use.group, replacement, installed)}${unchecked} ${PRUNING_WARNING}`,
  };
}

export const versionRemoved: Rule<ResourceContext> = {
  id: 'version-removed',
  description: 'A release of ASO stops serving an API version that a Template or an `objectFieldRef` names.',
  check: (subject) =>
    removalsIn(subject, 'version').map((removal) => ({
      ...removal.observation,
      message: `ASO ${removal.release} removes API version ${removal.use.version} of ${removal.use.kind ?? removal.use.group}: an instance that uses it then fails.`,
      ...remedyFor(removal, subject),
    })),
};
