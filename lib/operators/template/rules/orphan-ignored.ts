import { defineRule } from '../../../engine/define-rule';
import type { ResourceContext } from '../../../engine/operator';
import { displayName } from '../../../model/names';
import type { Resource } from '../../../model/resource';
import { formatPath } from '../../../model/util/field-path';
import { count, listSome } from '../../../model/util/words';
import { templateDetailsOf } from '../details';
import { MARKS, OPERATOR_NAME, SINCE } from '../keys';
import { describePlace, placeOfOrphan } from '../places';
import { honoursOrphan, isOrphan, renderingsOf } from '../renderings';

const NAMES_SHOWN = 5;

function describeLoss(orphans: Resource[], { cascadeOf }: ResourceContext): string {
  if (orphans.length === 0) return 'No ASO resource that it has rendered with this policy was read.';
  const cascades = orphans.map(cascadeOf);
  const members = cascades.flatMap((cascade) => cascade.members);
  const lost = new Set(
    members
      .filter(({ azure }) => azure === 'deleted' || azure === 'with-parent')
      .map(({ resource }) => resource),
  );
  const names = listSome([...lost].map(displayName), NAMES_SHOWN);
  const known =
    lost.size > 0
      ? `That would delete ${count(lost.size, 'resource')} in Azure: ${names}.`
      : 'No resource that was read would be deleted in Azure.';
  const more = cascades.some(({ unread, unseen }) => unread.length + unseen.length > 0)
    ? ' It may delete others that were not read.'
    : '';
  return known + more;
}

function sightings(context: ResourceContext): { path: string; evidence: string }[] {
  const { resource, inventory } = context;
  const { instancesOf, claiming } = renderingsOf(inventory);
  const details = templateDetailsOf(resource);
  if (details?.type === 'template') {
    const orphans = instancesOf(resource).flatMap(claiming).filter(isOrphan);
    return details.bodies
      .filter(({ orphanLine }) => orphanLine !== null)
      .map(placeOfOrphan)
      .map((place) => ({
        path: place.path,
        evidence: `Orphan is set at ${describePlace(place)}. ${describeLoss(orphans, context)}`,
      }));
  }
  // A label that the instance's list does not confirm may still be what the operator goes by.
  const isRendered = [...resource.managedBy, ...(context.ownership.link?.managedBy ?? [])].some(
    ({ tool }) => tool === OPERATOR_NAME,
  );
  if (!isRendered || !isOrphan(resource)) return [];
  const path = formatPath(['metadata', 'annotations', MARKS.deletionPolicy]);
  return [{ path, evidence: `It is annotated Orphan. ${describeLoss([resource], context)}` }];
}

const EFFECT = 'deletion-policy: Orphan: it deletes the object when its instance goes or stops rendering it.';
const caution = 'Before {until}, removing an instance or a rendered object deletes it in Azure.';
const fix = 'Until {title} runs {until} or later, delete no instance and take no object out of its Template.';

export const orphanIgnored = defineRule({
  id: 'orphan-ignored',
  description:
    '`deletion-policy: Orphan` is set, and a release before 0.0.7 deletes the object all the same.',
  isCacheable: true,
  messages: {
    ignored: {
      title: 'deletion-policy: Orphan is ignored before {until}',
      caution,
      problem: `{title} {ignoring} ignores ${EFFECT}`,
      fix,
    },
    mayBeIgnored: {
      title: '{title} may ignore deletion-policy: Orphan',
      caution,
      problem: `{title} is on an unknown release, and may ignore ${EFFECT}`,
      fix,
    },
  },
  check(context) {
    const { installed, target } = context;
    const running = installed ?? (context.inventory.type === 'manifests' ? target : null);
    if (honoursOrphan(running) && honoursOrphan(target)) return null;
    const ignoring = honoursOrphan(running) ? target : running;
    return sightings(context).map((sighting) => ({
      ...sighting,
      messageId: ignoring ? 'ignored' : 'mayBeIgnored',
      until: SINCE.orphan,
      values: { ignoring },
    }));
  },
});
