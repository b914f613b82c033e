import { valueAtRelease, type Kind } from '../../../../catalogue/kind';
import type { ResourceContext } from '../../../../engine/operator';
import { kubectl } from '../../../../model/kubectl';
import { covers, isAfter, laterOf, mayBeAhead, type Upgrade } from '../../../../model/release';
import type { FieldManager } from '../../../../model/resource';

/** The release that removes a version. The CRD of a kind that is dropped stays, with all its versions. */
export function removalOf(kind: Kind | undefined, version: string): string | null {
  const until = kind?.versions.get(version)?.served.until ?? null;
  return until === kind?.served.until ? null : until;
}

/** The storage version to rewrite a record to, and the first release in which ASO itself writes no older one. */
export function successorOf(
  kind: Kind,
  removedIn: string,
  { installed, target }: ResourceContext,
): { version: string; earliest: string } | undefined {
  const movedOn = laterOf(removedIn, installed ?? removedIn);
  const isServedBy = (release: string, version: string): boolean => {
    const served = kind.versions.get(version)?.served;
    return served !== undefined && covers(served, release);
  };
  const options = kind.storage
    .filter(([, version]) => isServedBy(movedOn, version))
    .map(([from, version]) => ({ version, earliest: laterOf(from, installed ?? from) }));
  const inTime = options.filter(({ earliest }) => earliest === installed || isAfter(removedIn, earliest));
  const lasting = inTime.filter(({ version }) => isServedBy(laterOf(target, movedOn), version));
  return (
    lasting.findLast(({ earliest }) => earliest === installed) ?? lasting[0] ?? inTime.at(-1) ?? options[0]
  );
}

/** kubectl for the objects of a resource's kind in its namespace. */
export interface Neighbours {
  kubectl: (...args: string[]) => string;
  /** At the storage version, since a write at any other changes `originalVersion`. */
  type: string;
}

/** Undefined for a file, or where it is not known which versions the cluster serves. */
export function neighboursOf(
  { resource, catalogue, inventory, installed }: ResourceContext,
  release: string,
): Neighbours | undefined {
  const kind = catalogue.kind(resource);
  const storage = kind && valueAtRelease(kind.storage, release);
  if (!storage || installed === null || resource.origin !== 'cluster') return undefined;
  return {
    kubectl: (...args) => kubectl(inventory.access, resource.namespace, ...args),
    type: `${kind.plural}.${storage}.${kind.group}`,
  };
}

export const NO_COMMAND = 'aso-ready check, run on the cluster, prints the command.';

/** Runs `body` for each line that `list` prints. It goes on after a failure, and then fails. */
export function forEachLine(list: string, variables: string, body: string): string {
  return `lines=$(${list}) && printf '%s\\n' "$lines" | (failed=0; while read -r name ${variables}; do test -z "$name" || { ${body}; } || failed=1; done; exit $failed)`;
}

/**
 * Gives entries of `managedFields` another version, which keeps who owns each field. Without `name`, it does so for
 * the same managers' plain writes on every neighbour, so that one command serves them all.
 */
export function rewriteManagedFields(
  { kubectl, type }: Neighbours,
  group: string,
  { entries, to, name }: { entries: FieldManager[]; to: string; name?: string },
): string {
  const conditions = entries.map(
    ({ manager, version }) =>
      `(and (eq $e.apiVersion "${group}/${version}")${name === undefined ? ` (eq $e.operation "Update") (eq $e.manager ${JSON.stringify(manager)})` : ''})`,
  );
  const path = '"path":"/metadata/managedFields/{{$i}}/apiVersion"';
  const edits = `{"op":"test",${path},"value":"{{$e.apiVersion}}"},{"op":"replace",${path},"value":"${group}/${to}"},`;
  const template = `{{range .items}}{{.metadata.name}} {{range $i, $e := .metadata.managedFields}}{{if or ${[...new Set(conditions)].sort().join(' ')}}}${edits}{{end}}{{end}}{{"\\n"}}{{end}}`;
  const scope = name === undefined ? [] : ['--field-selector', `metadata.name=${name}`];
  return forEachLine(
    kubectl('get', type, ...scope, '-o', `go-template=${template}`),
    'edits',
    `test -z "$edits" || ${kubectl('patch', type)} "$name" --type json -p "[\${edits%,}]"`,
  );
}

/** A removal that is behind is no release's doing any more. */
export function timeOfRemoval(
  removedIn: string,
  upgrade: Upgrade,
): { release: string | null; removes: string } {
  return mayBeAhead(removedIn, upgrade)
    ? { release: removedIn, removes: 'removes' }
    : { release: null, removes: 'removed' };
}

export function onceOn(release: string, upgrade: Upgrade): string {
  return mayBeAhead(release, upgrade) ? `, once you run ${release} or later` : '';
}
