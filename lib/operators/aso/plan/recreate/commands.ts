import { quote } from 'shlex';
import { LAST_APPLIED } from '../../../../model/keys';
import type { Export } from '../../../../model/resource';
import { uniqueBy } from '../../../../model/util/collections';
import { asoDetailsOf } from '../../details';
import { ANNOTATIONS, OPERATOR_ANNOTATIONS } from '../../keys';
import { toPointer, type NewForm } from './new-form';
import { chain, orStop } from './shell';
import type { Subtree, Member } from './subtree';

const OF_ONE_LIFE = [
  'uid',
  'resourceVersion',
  'generation',
  'creationTimestamp',
  'ownerReferences',
  'finalizers',
  'managedFields',
];

function nulls(keys: string[]): Record<string, null> {
  return Object.fromEntries(keys.map((key) => [key, null]));
}

function patchLocally({ kubectl }: Subtree, file: string, type: 'merge' | 'json', patch: object): string {
  return kubectl('patch', '--local', '-f', file, '--type', type, '-p', JSON.stringify(patch), '-o', 'json');
}

/**
 * Makes the objects on standard input safe to apply. With a link to a deleted owner, a copy would be collected at
 * once, and without `skip` it would take its Azure resource along.
 */
export function defuse(subtree: Subtree, keptOwners: Member['keptOwners']): string {
  const annotations = {
    ...nulls([...OPERATOR_ANNOTATIONS, LAST_APPLIED]),
    [ANNOTATIONS.reconcilePolicy]: 'skip',
  };
  const metadata = {
    ...nulls(OF_ONE_LIFE),
    ...(keptOwners.length > 0 && { ownerReferences: keptOwners }),
    annotations,
  };
  return patchLocally(subtree, '-', 'merge', { metadata, status: null });
}

function printColumns({ members, kubectl }: Subtree, columns: string, ...flags: string[]): string {
  return kubectl('get', ...members.map(({ pinned }) => pinned), '-o', `custom-columns=${columns}`, ...flags);
}

/** Prints something else once an object's spec has changed, or the object has been replaced. */
export function printGenerations(subtree: Subtree): string {
  return printColumns(subtree, 'UID:.metadata.uid,GENERATION:.metadata.generation', '--no-headers');
}

export function exportsOf({ members }: Subtree): Export[] {
  return uniqueBy(
    members.flatMap(({ resource }) => resource.lifecycle.exports),
    ({ kind, name }) => `${kind}/${name}`,
  );
}

function exportFile({ folder }: Subtree, index: number): string {
  return `${folder}/exports/${index + 1}.json`;
}

/** The policies that come back at the end are the plan's, so they must still be the objects'. */
function checkPolicies(subtree: Subtree): string {
  const column = `POLICY:.metadata.annotations.${ANNOTATIONS.reconcilePolicy.replaceAll('.', '\\.')}`;
  const expected = subtree.members.map(({ resource }) => {
    const planned = (asoDetailsOf(resource).policy ?? '<none>')
      .replace(/\s/g, '')
      .replace(/[$()*+.?[\\^{|]/g, '\\$&');
    // CAPZ puts skip on its objects while their Cluster is paused, which the step before has seen to.
    return resource.managedBy.some(({ tool }) => tool === 'capz') ? `(${planned}|skip)` : planned;
  });
  const actual = `${printColumns(subtree, column, '--no-headers')} | tr -d '[:space:]'`;
  return orStop(
    `${actual} | grep -Eqx -e ${quote(expected.join(''))}`,
    'The objects or their policies are not as planned. Nothing was saved.',
  );
}

export function saveCommand(subtree: Subtree): string {
  const { members, folder, kubectl } = subtree;
  return chain([
    orStop(
      `test ! -e ${folder}`,
      `${folder} is from an earlier run, and may hold the only copy. Nothing was saved.`,
    ),
    checkPolicies(subtree),
    `mkdir -m 700 ${folder} ${folder}/exports`,
    `echo '*' >${folder}/.gitignore`,
    `${printGenerations(subtree)} >${folder}/generations`,
    ...exportsOf(subtree).map(
      ({ kind, name }, index) =>
        `${kubectl('get', `${kind.toLowerCase()}/${name}`, '--ignore-not-found', '-o', 'json')} >${exportFile(subtree, index)}`,
    ),
    // Last, since the guarded delete takes these files as proof that all was saved.
    ...members.map(
      ({ pinned, file, keptOwners }) =>
        `${kubectl('get', pinned, '-o', 'json')} |\n  ${defuse(subtree, keptOwners)} >${quote(file)}`,
    ),
  ]);
}

export function annotateCommand({ members, kubectl }: Subtree): string {
  return kubectl(
    'annotate',
    '--overwrite',
    ...members.map(({ pinned }) => pinned),
    `${ANNOTATIONS.reconcilePolicy}=skip`,
  );
}

export function applyCommand({ kubectl }: Subtree, file: string): string {
  return kubectl('apply', '--server-side', '-f', file);
}

export function reapplyCommand(subtree: Subtree, newForms: Map<Member, NewForm[]>): string {
  return chain(
    subtree.members.map((member) => {
      const operations = (newForms.get(member) ?? []).flatMap(({ operation }) => operation ?? []);
      return operations.length > 0
        ? `${patchLocally(subtree, member.file, 'json', operations)} |\n  ${applyCommand(subtree, '-')}`
        : applyCommand(subtree, member.file);
    }),
  );
}

export function showCommand(subtree: Subtree): string {
  return printColumns(
    subtree,
    'KIND:.kind,NAME:.metadata.name,READY:.status.conditions[0].status,REASON:.status.conditions[0].reason',
  );
}

export function restoreCommand({ members, kubectl }: Subtree): string {
  const path = toPointer(['metadata', 'annotations', ANNOTATIONS.reconcilePolicy]);
  return chain(
    members.map(({ pinned, resource }) => {
      const patch = [
        // On an object that is still being deleted, `manage` would reach Azure.
        { op: 'test', path: '/metadata/deletionTimestamp', value: null },
        // Adding first lets the command run twice.
        { op: 'add', path, value: asoDetailsOf(resource).policy ?? 'skip' },
        ...(asoDetailsOf(resource).policy === null ? [{ op: 'remove', path }] : []),
      ];
      return kubectl('patch', pinned, '--type', 'json', '-p', JSON.stringify(patch));
    }),
  );
}

/** For exports that no operator will write again. The garbage collector must have taken the old ones first. */
export function restoreExportsCommand(subtree: Subtree): string {
  return chain(
    exportsOf(subtree).map(({ kind, name }, index) => {
      const file = exportFile(subtree, index);
      const wait = subtree.kubectl('wait', '--for=delete', `${kind.toLowerCase()}/${name}`);
      const create = `${patchLocally(subtree, file, 'merge', { metadata: nulls(OF_ONE_LIFE) })} | ${subtree.kubectl('create', '-f', '-')}`;
      return `{ test ! -s ${file} || { ${wait} && ${create}; }; }`;
    }),
  );
}
