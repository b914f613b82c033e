import type { Kind } from '../../../catalogue/kind';
import { defineRule } from '../../../engine/define-rule';
import { isAfter } from '../../../model/release';
import {
  forEachLine,
  neighboursOf,
  NO_COMMAND,
  onceOn,
  removalOf,
  successorOf,
  timeOfRemoval,
  type Neighbours,
} from './support/records';

/**
 * A reference that works again gets its object collected if the owner is gone. So each owner is read first, at the
 * very version that the garbage collector will use, and must have the same uid and not be under deletion.
 */
function rewriteCommand(
  { kubectl, type }: Neighbours,
  { group, kind, plural }: Kind,
  from: string,
  to: string,
): string {
  // Whoever may write the object chooses these strings, so they are escaped.
  const line = '{{$name}} {{$i}} {{urlquery $o.name}} {{urlquery $o.uid}}{{"\\n"}}';
  const template = `{{range .items}}{{$name := .metadata.name}}{{range $i, $o := .metadata.ownerReferences}}{{if and (eq $o.apiVersion "${group}/${from}") (eq $o.kind "${kind}")}}${line}{{end}}{{end}}{{end}}`;
  const liveOwner = `${kubectl('get', '--ignore-not-found', '-o', 'jsonpath={.metadata.uid}{.metadata.deletionTimestamp}')} "${plural}.${to}.${group}/$owner"`;
  const patch = JSON.stringify([
    { op: 'test', path: '/metadata/ownerReferences/$index/uid', value: '$uid' },
    { op: 'replace', path: '/metadata/ownerReferences/$index/apiVersion', value: `${group}/${to}` },
  ]);
  return forEachLine(
    kubectl('get', type, '-o', `go-template=${template}`),
    'index owner uid',
    `if test "$(${liveOwner})" = "$uid"; then ${kubectl('patch', type)} "$name" --type json -p ${JSON.stringify(patch)}; else echo "$name is left as it is: its owner $owner was not found alive." >&2; false; fi`,
  );
}

export const ownerReferenceOutdated = defineRule({
  id: 'owner-reference-outdated',
  description: '`ownerReferences` names a removed API version, which the garbage collector cannot follow.',
  path: 'metadata.ownerReferences',
  isCacheable: true,
  order: -2,
  example: {
    before: 'ownerReferences: [{ apiVersion: GROUP/REMOVED_VERSION }]',
    after: 'ownerReferences: [{ apiVersion: GROUP/SERVED_VERSION }]',
  },
  messages: {
    outdated: {
      title: '{removedIn} breaks old ownerReferences',
      caution: 'Change it only while that owner exists, or the object is deleted, in Azure too.',
      problem:
        'Its ownerReferences name {kind} at {version}, which {removedIn} {removes}: without that version, deleting the owner leaves this object behind.',
      evidence:
        'The entry for {name} has apiVersion {group}/{version}. ASO writes it once, and never updates it.',
      fix: "Change the entry's apiVersion to {group}/{to}{when}, but only while that very owner exists: otherwise Kubernetes deletes this object, and ASO its Azure resource. {how}",
    },
  },
  check: (context) =>
    context.resource.lifecycle.ownerLinks.flatMap((link) => {
      const { group, version, name } = link;
      const kind = context.catalogue.kind(link);
      const removedIn = removalOf(kind, version);
      if (!kind || removedIn === null) return [];
      const { release, removes } = timeOfRemoval(removedIn, context);
      const successor = successorOf(kind, removedIn, context);
      if (!successor || (release && isAfter(release, context.target))) return [];
      const { version: to, earliest } = successor;
      const neighbours = neighboursOf(context, earliest);
      const how = neighbours
        ? 'The command checks that, for every object of this kind in the namespace:'
        : NO_COMMAND;
      return {
        messageId: 'outdated',
        release,
        earliest,
        window: release ? { from: earliest, before: release } : undefined,
        commands: neighbours && [rewriteCommand(neighbours, kind, version, to)],
        values: {
          group,
          kind: link.kind,
          version,
          name,
          removedIn,
          removes,
          to,
          when: onceOn(earliest, context),
          how,
        },
      };
    }),
});
