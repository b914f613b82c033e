import { quote } from 'shlex';
import type { Export } from '../../inventory/types';
import { ANNOTATIONS, OPERATOR_ANNOTATIONS } from '../../operators/aso/keys';
import { uniqueBy } from '../../shared/collections';
import { chain, type Family, type Member } from './family';
import { toPointer, type NewForm } from './new-form';

// A stale ownerReference would get the new object collected at once.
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

export function exportsOf({ members }: Family): Export[] {
  return uniqueBy(
    members.flatMap(({ resource }) => resource.lifecycle.exports),
    ({ kind, name }) => `${kind}/${name}`,
  );
}

function exportFile({ folder }: Family, index: number): string {
  return `${folder}/export-${index + 1}.json`;
}

/** `mkdir` fails on a second run, which must not overwrite the only copy. */
export function saveCommand(family: Family): string {
  const { members, folder, kubectl } = family;
  return chain([
    `mkdir -m 700 ${folder}`,
    `echo '*' >${folder}/.gitignore`,
    ...exportsOf(family).map(
      ({ kind, name }, index) =>
        `${kubectl('get', `${kind.toLowerCase()}/${name}`, '--ignore-not-found', '-o', 'json')} >${exportFile(family, index)}`,
    ),
    // Last, since the guarded delete takes these files as proof that all was saved.
    ...members.map(({ pinned, file }) => `${kubectl('get', pinned, '-o', 'json')} >${quote(file)}`),
  ]);
}

export function annotateCommand({ members, kubectl }: Family): string {
  return kubectl(
    'annotate',
    '--overwrite',
    ...members.map(({ pinned }) => pinned),
    `${ANNOTATIONS.reconcilePolicy}=skip`,
  );
}

function patchLocally({ kubectl }: Family, file: string, type: 'merge' | 'json', patch: object): string {
  return kubectl('patch', '--local', '-f', file, '--type', type, '-p', JSON.stringify(patch), '-o', 'json');
}

export function reapplyCommand(family: Family, newForms: Map<Member, NewForm[]>): string {
  const annotations = {
    ...nulls([...OPERATOR_ANNOTATIONS, ANNOTATIONS.lastApplied]),
    [ANNOTATIONS.reconcilePolicy]: 'skip',
  };
  const asNew = { metadata: { ...nulls(OF_ONE_LIFE), annotations }, status: null };
  return chain(
    family.members.map((member) => {
      const operations = (newForms.get(member) ?? []).flatMap(({ operation }) => operation ?? []);
      return [
        patchLocally(family, member.file, 'merge', asNew),
        ...(operations.length > 0 ? [patchLocally(family, '-', 'json', operations)] : []),
        family.kubectl('apply', '--server-side', '-f', '-'),
      ].join(' |\n  ');
    }),
  );
}

export function showCommand({ members, kubectl }: Family): string {
  const columns =
    'KIND:.kind,NAME:.metadata.name,READY:.status.conditions[0].status,REASON:.status.conditions[0].reason';
  return kubectl('get', ...members.map(({ pinned }) => pinned), '-o', `custom-columns=${columns}`);
}

export function restoreCommand({ members, kubectl }: Family): string {
  const path = toPointer(['metadata', 'annotations', ANNOTATIONS.reconcilePolicy]);
  return chain(
    members.map(({ pinned, resource: { lifecycle } }) => {
      const patch = [
        // On an object that is still being deleted, `manage` would reach Azure.
        { op: 'test', path: '/metadata/deletionTimestamp', value: null },
        { op: 'add', path, value: lifecycle.policy ?? 'skip' },
        ...(lifecycle.policy === null ? [{ op: 'remove', path }] : []),
      ];
      return kubectl('patch', pinned, '--type', 'json', '-p', JSON.stringify(patch));
    }),
  );
}

/** For exports that no operator will write again. The garbage collector must have taken the old ones first. */
export function restoreExportsCommand(family: Family): string {
  const asNew = { metadata: nulls(OF_ONE_LIFE) };
  return chain(
    exportsOf(family).map(({ kind, name }, index) => {
      const file = exportFile(family, index);
      const remove = family.kubectl('wait', '--for=delete', `${kind.toLowerCase()}/${name}`);
      return `{ test ! -s ${file} || { ${remove} && ${patchLocally(family, file, 'merge', asNew)} | ${family.kubectl('create', '-f', '-')}; }; }`;
    }),
  );
}
