import { quote } from 'shlex';
import { kindKey } from '../../../../model/group-kind';
import { ANNOTATIONS } from '../../keys';
import { defuse, printGenerations } from './commands';
import { chain, orStop } from './shell';
import type { Subtree } from './subtree';

// At the storage version, which needs no conversion. Other projects' kinds may be among them; that does no harm.
const KINDS = `{range .items[?(@.spec.scope=="Namespaced")]}{.spec.names.plural}.{.spec.versions[?(@.storage==true)].name}.{.spec.group}{"\\n"}{end}`;

// One line for each object. Free text comes last or not at all, so that it cannot shift a column.
const OBJECTS = [
  '{{range .items}}{{.apiVersion}} {{.kind}} {{.metadata.name}} {{.metadata.uid}}',
  `policy={{range $key, $value := .metadata.annotations}}{{if and (eq $key "${ANNOTATIONS.reconcilePolicy}") (eq $value "skip")}}skip{{end}}{{end}}`,
  'links={{range .metadata.ownerReferences}}{{urlquery .uid}},{{end}}',
  'owner={{with .spec}}{{with .owner}}{{with .name}}{{urlquery .}}{{end}}{{end}}{{end}}{{"\\n"}}{{end}}',
].join(' ');

// Follows ownerReferences down from the planned objects, also through their exports.
// One that ASO has not linked yet counts by its owner's name.
// It fails unless all are skip, and prints those that the plan does not know.
const CHECK = `
  BEGIN { count = split(planned, list, " "); for (i = 1; i <= count; i++) isPlanned[list[i]] = 1 }
  { split($1, api, "/"); key[NR] = $2 "." api[1] "/" $3; pinned[NR] = $2 "." api[2] "." api[1] "/" $3
    name[NR] = $3; uid[NR] = $4; policy[NR] = $5; links[NR] = $6; owner[NR] = $7; isExport[NR] = $1 == "v1"
    if (key[NR] == list[1]) found = 1
    if (key[NR] in isPlanned) { reached[NR] = 1; queue[++size] = NR } }
  END { for (q = 1; q <= size; q++) { p = queue[q]
      if (!isExport[p] && policy[p] != "policy=skip") problem = problem key[p] " is not annotated skip. "
      if (!isExport[p] && !(key[p] in isPlanned)) print pinned[p]
      for (c = 1; c <= NR; c++)
        if (!(c in reached) && (index(links[c], uid[p]) || (links[c] == "links=" && owner[c] == "owner=" name[p]))) {
          reached[c] = 1; queue[++size] = c } }
    if (!found) problem = list[1] " was not found. "
    if (problem) { print problem "Nothing was deleted." | "cat >&2"; exit 1 } }`;

/** One command, which deletes nothing unless everything is saved and all that the deletion reaches is `skip`. */
export function guardedDelete(subtree: Subtree, preconditions: string[]): string {
  const { members, folder, kubectl } = subtree;
  const planned = members.map(({ resource }) => `${kindKey(resource)}/${resource.name}`).join(' ');
  const saveUnplanned = `printf '%s\\n' "$unplanned" | xargs ${kubectl('get', '-o', 'json')} | ${defuse(subtree, [])} >>${folder}/unplanned.json`;
  const commands = [
    orStop(
      chain(members.map(({ file }) => `test -s ${quote(file)}`)),
      'Not everything is saved. Nothing was deleted.',
    ),
    orStop(
      `${printGenerations(subtree)} | cmp -s - ${folder}/generations`,
      'An object has changed since it was saved. Nothing was deleted.',
    ),
    ...preconditions,
    `kinds=$(${kubectl('get', 'customresourcedefinitions', '-o', `jsonpath=${KINDS}`)})`,
    `kinds=$(printf '%s\\n' "$kinds" | grep '[.]azure[.]com$' | paste -s -d , -)`,
    `objects=$(${kubectl('get', '-o', `go-template=${OBJECTS}`)} "$kinds,secrets,configmaps")`,
    `unplanned=$(printf '%s\\n' "$objects" | awk -v ${quote(`planned=${planned}`)} ${quote(CHECK)})`,
    `{ test -z "$unplanned" || ${saveUnplanned}; }`,
    // Each by name, children first: one left to the garbage collector could be collected after its policy is restored.
    kubectl('delete', '--ignore-not-found', ...members.map(({ pinned }) => pinned).reverse()),
  ];
  return `(\n${chain(commands)}\n)`;
}
