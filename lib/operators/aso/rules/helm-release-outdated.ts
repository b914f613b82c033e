import { defineRule } from '../../../engine/define-rule';
import type { ResourceContext } from '../../../engine/operator';
import { isHelm } from '../../../engine/read/field-managers';
import { moveToAnotherVersion } from '../../../engine/rules/support/fixes';
import { HELM_3_RECORD, helmClientOf } from '../../../engine/rules/support/helm';
import { neighboursOf, removalOf, rewriteManagedFields, timeOfRemoval } from './support/records';

/** Where the object itself is still at the release's version, `version-removed` speaks for both. */
export function outdatedRelease({
  resource,
  catalogue,
}: ResourceContext): { version: string; removedIn: string } | null {
  const { helmVersion: version } = resource;
  const removedIn = version ? removalOf(catalogue.kind(resource), version) : null;
  if (!version || !removedIn) return null;
  const client = helmClientOf(resource);
  // Where Argo CD may have taken over, Helm's record is reason for a caution, but not for a blocker.
  const mayBeTakenOver = client === 'helm' && resource.managedBy.some(({ tool }) => tool === 'argo-cd');
  return client === null || mayBeTakenOver ? null : { version, removedIn };
}

/** For a release that has moved without a trace, as Helm 3 does when it changes nothing else. */
function correctRecord(context: ResourceContext, version: string): string[] {
  const { resource, installed } = context;
  const entries = resource.fieldManagers?.filter((entry) => isHelm(entry) && entry.version === version) ?? [];
  const neighbours = installed === null ? undefined : neighboursOf(context, installed);
  if (!neighbours || !resource.version || entries.length === 0) return [];
  const { group, name } = resource;
  return [rewriteManagedFields(neighbours, group, { entries, to: resource.version.version, name })];
}

const outdated = {
  title: 'A Helm release still has {version}, which {removedIn} {removes}',
  shortFix: '{shortFix}',
  problem:
    'Its Helm release still has API version {version}, which {removedIn} {removes}: no upgrade of the release works without that version.',
  evidence:
    "Helm's last recorded write used API version {version}, and the object now has {written}. The release's Secret is never read.",
  fix: '{move}',
} as const;

export const helmReleaseOutdated = defineRule({
  id: 'helm-release-outdated',
  description: 'The object has left an API version that a release removes, but its Helm release has not.',
  severity: 'by release',
  impact: 'apply',
  path: 'apiVersion',
  isCacheable: true,
  order: -2,
  messages: {
    outdated,
    mayHaveMoved: {
      ...outdated,
      fix: `{move} ${HELM_3_RECORD} Only if helm get manifest no longer shows {version}, correct Helm's record on the object:`,
    },
  },
  check(context) {
    const found = outdatedRelease(context);
    if (!found) return null;
    const { version, removedIn } = found;
    const { release, removes } = timeOfRemoval(removedIn, context);
    const {
      fix: move,
      shortFix,
      window,
    } = moveToAnotherVersion({ ...context, error: { version, from: removedIn } });
    const commands = correctRecord(context, version);
    return {
      messageId: commands.length > 0 ? 'mayHaveMoved' : 'outdated',
      release,
      window,
      commands,
      values: {
        version,
        removedIn,
        removes,
        move,
        shortFix: shortFix && `Upgrade the Helm release. ${shortFix}`,
        written: context.resource.version?.version,
      },
    };
  },
});
