import type { Kind } from '../../../catalogue/kind';
import type { ResourceContext, Rule } from '../../../engine/operator';
import type { Observation } from '../../../model/finding';
import { isAfter, mayBeAhead } from '../../../model/release';
import type { OwnerLink } from '../../../model/resource';
import {
  forEachLine,
  neighboursOf,
  NO_COMMAND,
  removalOf,
  successorOf,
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

function observe(subject: ResourceContext, link: OwnerLink): Observation[] {
  const kind = subject.catalogue.kind(link);
  const removedIn = removalOf(kind, link.version);
  if (!kind || removedIn === null) return [];
  const isAhead = mayBeAhead(removedIn, subject);
  const successor = successorOf(kind, removedIn, subject);
  if (!successor || (isAhead && isAfter(removedIn, subject.target))) return [];
  const { version, earliest } = successor;
  const neighbours = neighboursOf(subject, earliest);
  return [
    {
      severity: 'warning',
      release: isAhead ? removedIn : null,
      until: null,
      impact: null,
      path: 'metadata.ownerReferences',
      message: `Its ownerReferences name ${link.kind} at ${link.version}, which ${removedIn} ${isAhead ? 'removes' : 'removed'}: without that version, deleting the owner leaves this object behind.`,
      evidence: `The entry for ${link.name} has apiVersion ${link.group}/${link.version}. ASO writes it once, and never updates it.`,
      remedy: [
        `Change the entry's apiVersion to ${link.group}/${version}${mayBeAhead(earliest, subject) ? `, once you run ${earliest} or later` : ''}, but only while that very owner exists: otherwise Kubernetes deletes this object, and ASO its Azure resource.`,
        neighbours ? 'The command checks that, for each of this kind in the namespace:' : NO_COMMAND,
      ].join(' '),
      commands: neighbours && [rewriteCommand(neighbours, kind, link.version, version)],
      earliest,
    },
  ];
}

export const ownerReferenceOutdated: Rule = {
  id: 'owner-reference-outdated',
  description: '`ownerReferences` names a removed API version, which the garbage collector cannot follow.',
  check: (subject) => subject.resource.lifecycle.ownerLinks.flatMap((link) => observe(subject, link)),
};
