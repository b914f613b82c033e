import { defineRule } from '../../../engine/define-rule';
import type { ResourceContext } from '../../../engine/operator';
import { HELM_3_RECORD, helmClientOf, withHelmCaution } from '../../../engine/rules/support/helm';
import { EVIDENCE_NAMES } from '../../../model/names';
import type { VersionClaim } from '../../../model/resource';
import { outdatedRelease } from './helm-release-outdated';
import { timeOfRemoval } from './support/records';

function witnessOf({ evidence, manager }: VersionClaim): string {
  return manager ? `${EVIDENCE_NAMES[evidence]} (${manager})` : EVIDENCE_NAMES[evidence];
}

const SWITCHES =
  'A kubectl write without a pinned version switches the object to another one, and applying the manifest again switches it back.';

function fixFor(context: ResourceContext): string {
  if (helmClientOf(context.resource) === null) return `See which apiVersion your manifest has. ${SWITCHES}`;
  return withHelmCaution(
    context,
    `See which apiVersion helm get manifest shows. The release must move before that version is removed, or no upgrade of it works until helm mapkubeapis has repaired it. ${HELM_3_RECORD}`,
  );
}

export const versionMismatch = defineRule({
  id: 'version-mismatch',
  description: 'last-applied or managedFields names another API version than the one that ASO uses.',
  path: 'apiVersion',
  isCacheable: true,
  order: -2,
  messages: {
    removed: {
      title: 'Also applied as {name}, which {removedIn} {removes}',
      impact: 'apply',
      problem:
        'It was also applied as API version {name}, which {removedIn} {removes}. A manifest that still says so fails to apply.',
      fix: '{fix}',
    },
    several: {
      severity: 'info',
      problem: 'It has been applied with more than one API version.',
      fix: '{fix}',
    },
  },
  check(context) {
    const { resource, catalogue } = context;
    const { version } = resource;
    const reportedApart = outdatedRelease(context)?.version;
    const otherVersions = resource.otherVersions.filter((claim) => claim.version !== reportedApart);
    if (!version || otherVersions.length === 0) return null;
    const versions = catalogue.kind(resource)?.versions;
    const [removed] = otherVersions.flatMap((claim) => {
      const until = versions?.get(claim.version)?.served.until;
      return until ? [{ name: claim.version, until }] : [];
    });

    const evidence = `${[version, ...otherVersions].map((claim) => `${claim.version} in ${witnessOf(claim)}`).join('; ')}.`;
    const fix = fixFor(context);
    if (!removed) return { messageId: 'several', evidence, values: { fix } };
    const { release, removes } = timeOfRemoval(removed.until, context);
    return {
      messageId: 'removed',
      release,
      evidence,
      values: { name: removed.name, removedIn: removed.until, removes, fix },
    };
  },
});
