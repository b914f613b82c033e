import type { Catalogue } from '../../../catalogue/catalogue';
import type { ApiVersion, Kind } from '../../../catalogue/kind';
import { isDump } from '../../../engine/read/read-resource';
import { kindKey, splitApiVersion } from '../../../model/group-kind';
import { covers, isAfter, type Upgrade } from '../../../model/release';
import type { Resource } from '../../../model/resource';
import { groupBy } from '../../../model/util/collections';
import { toPattern, type FieldPath } from '../../../model/util/field-path';
import { asObject, asText } from '../../../model/util/json';
import type { Found, Pointer, Selector } from '../../../sources/files/found';
import { couldSelect } from '../../../sources/files/selectors';
import type { Readers } from '../../../sources/operator';
import { fixFields, type FieldFixes } from './fields';
import { applyOperation, type FieldOperation, type Operation } from './operations';
import { destinationOf, type Destination, type Mover } from './version';

const MOVES_TOGETHER =
  'It must move together with its patches or their base, and one of those cannot be edited.';
const UNREAD_FIELDS = "A template's fields cannot be read, so no other version is known to fit them.";

/** What the edit of one object must know of all the other files. */
export interface OtherFiles extends Upgrade {
  catalogue: Catalogue;
  operators: Readers;
  /** As `check` sees them. */
  patches: Resource[];
  patchFiles: Set<string | undefined>;
  selectors: (Selector & { file: string })[];
  pointers: Pointer[];
}

export interface Candidate {
  found: Found;
  /** Whether a kustomization lists its file as a patch. */
  isInPatchFile: boolean;
  /** Why its fields, or all of it, cannot be edited. */
  stuck?: { part: 'fields' | 'all'; obstacle: string };
}

export interface ObjectFix {
  operations: Operation[];
  obstacles: string[];
  /** The `file:line` of a selector that holds it back. */
  heldBy?: string;
}

interface Draft {
  candidate: Candidate;
  kind: Kind;
  version: ApiVersion;
  fields: FieldFixes;
}

function leadsInto({ path }: Pointer, field: FieldPath): boolean {
  const pattern = toPattern(path);
  return toPattern(field).every((segment, index) => pattern[index] === segment);
}

/** A JSON patch or replacement that names one of an object's fields, or something inside it. */
function pointerInto(
  { value, host, place }: Found,
  fields: FieldPath[],
  pointers: Pointer[],
): Pointer | undefined {
  const { kind, metadata } = host ?? value;
  const way = host ? (place?.path ?? []) : [];
  const selects = ({ target }: Pointer): boolean =>
    couldSelect(target.kind, asText(kind) ?? '') &&
    couldSelect(target.name, asText(asObject(metadata).name) ?? '');
  return fields
    .map((field) => pointers.find((pointer) => selects(pointer) && leadsInto(pointer, [...way, ...field])))
    .find(Boolean);
}

function fieldsOf(operation: FieldOperation): FieldPath[] {
  const keys = operation.type === 'nest' ? operation.keys : [operation.key];
  return keys.map((key) => [...operation.parent, key]);
}

function pointerObstacle({ file, target }: Pointer): string {
  return `${file}:${target.line} patches it by a path that might no longer fit. Change both by hand.`;
}

function draftOf(candidate: Candidate, { catalogue, target, pointers }: OtherFiles): Draft[] {
  const { value } = candidate.found;
  const { group, version: name } = splitApiVersion(asText(value.apiVersion) ?? '');
  const kind = catalogue.kind({ group, kind: asText(value.kind) ?? '' });
  const version = kind?.versions.get(name);
  // A dump is a record, and a kind that the target lacks has nowhere to go.
  if (!kind || !version || isDump(value, name) || !covers(kind.served, target)) return [];
  const fields = fixFields(value, { kind, version, target, catalogue });
  const pointer = pointerInto(candidate.found, fields.operations.flatMap(fieldsOf), pointers);
  const obstacle = candidate.stuck?.obstacle ?? (pointer && pointerObstacle(pointer));
  const isHeld = obstacle && fields.operations.length > 0;
  return [{ candidate, kind, version, fields: isHeld ? { operations: [], obstacles: [obstacle] } : fields }];
}

function moverOf({ candidate: { found, isInPatchFile }, fields }: Draft, { pointers }: OtherFiles): Mover {
  const isPatch = found.isPatch || isInPatchFile;
  if (found.form === 'partial') return { object: null, isPatch, obstacle: UNREAD_FIELDS };
  // What a patch of its host sets in it is checked nowhere.
  const pointer = found.host && pointerInto(found, [['spec']], pointers);
  if (pointer) return { object: null, isPatch, obstacle: pointerObstacle(pointer) };
  return { object: fields.operations.reduce(applyOperation, found.value), isPatch };
}

function destinationFor(
  together: [Draft, ...Draft[]],
  patches: Resource[],
  otherFiles: OtherFiles,
): Destination & Pick<ObjectFix, 'heldBy'> {
  const [{ kind, version }] = together;
  const selector = otherFiles.selectors.find(
    (entry) =>
      couldSelect(entry.version, version.name) &&
      couldSelect(entry.group, kind.group) &&
      couldSelect(entry.kind, kind.kind),
  );
  if (selector) {
    const heldBy = `${selector.file}:${selector.line}`;
    const obstacle = `${heldBy} selects by this version, and would silently stop matching. Change both by hand, or take the version out there and run fix again.`;
    return { obstacle, heldBy };
  }
  const stuck = together.find(({ candidate }) => candidate.stuck?.part === 'all')?.candidate.stuck;
  if (stuck)
    return { obstacle: together.length > 1 ? `${MOVES_TOGETHER} ${stuck.obstacle}` : stuck.obstacle };
  const movers = [
    ...together.map((draft) => moverOf(draft, otherFiles)),
    ...patches.map(({ document }) => ({ object: document, isPatch: true })),
  ];
  return destinationOf({ ...otherFiles, kind, from: version, movers });
}

/** What to do to each object. Kustomize matches a patch by its version, so patched kinds move as one. */
export function planFixes(candidates: Candidate[], otherFiles: OtherFiles): Map<Candidate, ObjectFix> {
  const drafts = candidates.flatMap((candidate) => draftOf(candidate, otherFiles));
  const fixes = new Map(drafts.map(({ candidate, fields }): [Candidate, ObjectFix] => [candidate, fields]));
  const keyOf = ({ kind, version }: Draft): string => `${kindKey(kind)} ${version.name}`;
  const patches = groupBy(otherFiles.patches, (patch) => `${kindKey(patch)} ${patch.version?.version}`);
  const leaving = drafts.filter(
    ({ version: { served } }) => served.until !== null && !isAfter(served.until, otherFiles.target),
  );

  const groups = groupBy(leaving, (draft) => (patches.has(keyOf(draft)) ? keyOf(draft) : draft));
  for (const together of groups.values()) {
    const own = patches.get(keyOf(together[0])) ?? [];
    const { version: to, obstacle, heldBy } = destinationFor(together, own, otherFiles);
    for (const { candidate, kind, version, fields } of together) {
      const move: Operation[] = to
        ? [{ type: 'version', from: `${kind.group}/${version.name}`, to: `${kind.group}/${to.name}` }]
        : [];
      fixes.set(candidate, {
        operations: [...fields.operations, ...move],
        obstacles: [...fields.obstacles, ...(obstacle ? [obstacle] : [])],
        heldBy,
      });
    }
  }
  return fixes;
}
