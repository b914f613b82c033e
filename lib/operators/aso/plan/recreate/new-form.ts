import { quote } from 'shlex';
import { secretShapeAt } from '../../../../catalogue/kind';
import { displayName } from '../../../../model/names';
import type { Resource, ValidationError } from '../../../../model/resource';
import { stableId } from '../../../../model/stable-id';
import { EACH_ITEM, formatPath, type FieldPath } from '../../../../model/util/field-path';
import { chain, orStop } from './shell';
import type { Subtree, Member } from './subtree';

const MAX_NAME_IN_SECRET = 200;
const ID_LENGTH = 6;

/** How a field gets the form that the next release wants. */
export interface NewForm {
  path: FieldPath;
  /** What it then holds, or a placeholder. */
  value: object | string;
  /** Puts the value in a Secret, where a command can. */
  createSecret?: { command: string; check: string };
  /** A JSON patch on the saved object. */
  operation?: { op: 'replace'; path: string; value: object };
  /** What happens to it, or what is left to do by hand. */
  instruction: string;
}

export function toPointer(path: FieldPath): string {
  return path.map((segment) => `/${String(segment).replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');
}

export function secretNameOf({ kind, name }: Resource, path: FieldPath): string {
  const start = name.slice(0, MAX_NAME_IN_SECRET).replace(/[.-]+$/, '');
  return `${start}-${String(path.at(-1)).toLowerCase()}-${stableId(kind, formatPath(path)).slice(0, ID_LENGTH)}`;
}

export function newFormOf(
  { path, constraint }: ValidationError,
  { resource, kind, file }: Member,
  { kubectl }: Subtree,
): NewForm {
  const field = formatPath(path);
  const shape = path.includes(EACH_ITEM) ? undefined : secretShapeAt(kind, path);
  if (!shape)
    return {
      path,
      value: `<${constraint}>`,
      instruction: `Edit ${file} before it is applied again: ${field} ${constraint}.`,
    };

  const key = String(path.at(-1));
  const name = secretNameOf(resource, path);
  const replaceWith = (value: object): NewForm['operation'] => ({
    op: 'replace',
    path: toPointer(path),
    value,
  });
  if (shape === 'map') {
    return {
      path,
      value: { name },
      operation: replaceWith({ name }),
      instruction: `Create the Secret ${name} beside ${displayName(resource)}, with a key for each entry of ${field} in ${file}.`,
    };
  }
  // Through a file, so that the value shows neither on the screen nor in the list of processes.
  const valueFile = `${file}.${name.slice(-ID_LENGTH)}`;
  const template = `go-template={{with .data}}{{index . ${JSON.stringify(key)} | base64decode}}{{end}}`;
  const holdsValue = `${kubectl('get', `secret/${name}`, '--ignore-not-found', '-o', template)} | cmp -s - ${quote(valueFile)}`;
  const check = orStop(holdsValue, `The Secret ${name} does not hold the saved value. Nothing was deleted.`);
  const command = chain([
    `${kubectl('patch', '--local', '-f', file, '--type', 'merge', '-p', '{}', '-o', `jsonpath={.${field}}`)} >${quote(valueFile)}`,
    `test -s ${quote(valueFile)}`,
    `{ ${holdsValue} || ${kubectl('create', 'secret', 'generic', name, `--from-file=${key}=${valueFile}`)}; }`,
  ]);
  return {
    path,
    value: { name, key },
    createSecret: { command, check },
    operation: replaceWith({ name, key }),
    instruction: `${field} of ${displayName(resource)} becomes {name: ${name}, key: ${key}}.`,
  };
}
