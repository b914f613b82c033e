import { omit } from 'es-toolkit/object';
import type { Catalogue } from '../../catalogue/catalogue';
import { catalogueFor } from '../../catalogue/for-inventory';
import { valueAtRelease } from '../../catalogue/kind';
import type { ResourceChange, ResourceChanges, ResourceIn } from '../../model/diff';
import { installedIn, operatorOf } from '../../model/operators';
import type { Resource } from '../../model/resource';
import { schemaAt, type Schema } from '../../model/schema';
import { formatPath, toPattern, valuesAt, type FieldPath } from '../../model/util/field-path';
import { asObject, type JsonObject } from '../../model/util/json';
import type { Checkers, OperatorChecks } from '../operator';
import { specChanges, type Spec } from './spec-changes';

interface Side extends ResourceIn {
  catalogue: Catalogue;
}

function describeOwner({ owner }: Resource): string | null {
  return owner && ('armId' in owner ? owner.armId : `${owner.kind} ${owner.name}`.trim());
}

function ownerChanges(old: Resource, current: Resource): ResourceChange[] {
  const [before, after] = [describeOwner(old), describeOwner(current)];
  // An operator writes `ownerReferences` only once it has taken an object up.
  const isAdopted = before === null && !asObject(current.document.spec).owner;
  if (isAdopted || before?.toLowerCase() === after?.toLowerCase()) return [];
  return [{ change: 'owner-changed', isRegression: true, old: before, new: after }];
}

function versionChanges({ version: old }: Resource, { version: current }: Resource): ResourceChange[] {
  if (!old || !current || old.version === current.version) return [];
  return [{ change: 'version-changed', isRegression: false, old: old.version, new: current.version }];
}

function installedOn({ inventory, catalogue }: Side): string | null {
  return installedIn(inventory, catalogue.name);
}

function schemasOf({ resource, catalogue }: Side, version: string | undefined): Schema[] {
  const history =
    catalogue
      .kind(resource)
      ?.versions.get(version ?? '')
      ?.specHistory() ?? [];
  return history.map(([, schema]) => schema);
}

function storageVersionOf(side: Side): string | undefined {
  const [kind, installed] = [side.catalogue.kind(side.resource), installedOn(side)];
  return kind && installed && side.resource.origin === 'cluster'
    ? valueAtRelease(kind.storage, installed)
    : undefined;
}

/** A cluster shows an object in its storage version, whose conversion may keep a field under another name. */
function mayBeHidden(path: FieldPath, old: Side, current: Side): boolean {
  const holds = (version: string | undefined): boolean =>
    schemasOf(current, version).some((schema) => schemaAt(schema, toPattern(path).slice(1)));
  const { version, partialAt } = current.resource;
  const readAt = partialAt ?? (holds(storageVersionOf(old)) ? storageVersionOf(current) : undefined);
  return readAt !== undefined && !holds(readAt) && holds(version?.version);
}

/** OLD with those fields renamed that a release has renamed, and that NEW no longer has under the old name. */
function asRenamed({ resource, catalogue }: Side, current: Resource, operator: OperatorChecks): JsonObject {
  return resource.validationErrors
    .filter(
      ({ problem, path }) => problem === 'unknown-field' && valuesAt(current.document, path).length === 0,
    )
    .reduce(
      (document, error) =>
        operator.withRenamedFields?.({ ...resource, document }, error, catalogue) ?? document,
      resource.document,
    );
}

function specOf(side: Side, document: JsonObject, operator: OperatorChecks): Spec {
  const { resource, catalogue } = side;
  const spec = omit(asObject(document.spec), ['owner', 'originalVersion']);
  const [kind, { defaultedName }] = [catalogue.kind(resource), catalogue.conventions];
  const isDefaulted =
    kind && defaultedName?.nameOf({ ...document, spec: {} }, kind) === spec[defaultedName?.field ?? ''];
  const value = isDefaulted && defaultedName ? omit(spec, [defaultedName.field]) : spec;
  return {
    value: operator.changes?.restOf(value) ?? value,
    schema: schemasOf(side, resource.version?.version).at(-1),
  };
}

/** What its author can change of an object, whichever API version each side is written at. */
export function resourceChanges(before: ResourceIn, after: ResourceIn, operators: Checkers): ResourceChanges {
  const operator = operatorOf(after.resource, operators);
  const [old, current] = [before, after].map((side) => ({
    ...side,
    catalogue: catalogueFor(side.inventory, operator.catalogue),
  })) as [Side, Side];
  if (Boolean(old.resource.patch) !== Boolean(current.resource.patch))
    return { changes: [], uncompared: [{ reason: 'patch', path: 'spec' }] };

  const document = asRenamed(old, current.resource, operator);
  const refused = new Set(
    old.resource.validationErrors
      .filter(({ problem }) => problem === 'unknown-field')
      .map(({ path }) => formatPath(path)),
  );
  const spec = specChanges(
    specOf(old, document, operator),
    specOf(current, current.resource.document, operator),
    {
      isRefused: (path) => refused.has(formatPath(path)),
      mayBeHidden: (path) => mayBeHidden(path, old, current),
    },
  );
  const own = operator.changes?.compare(old, current);
  const isPartial = old.resource.partialAt !== undefined || current.resource.partialAt !== undefined;
  return {
    changes: [
      ...(own?.changes ?? []),
      ...ownerChanges(old.resource, current.resource),
      ...versionChanges(old.resource, current.resource),
      ...spec.changes,
    ],
    uncompared: [
      ...(own?.uncompared ?? []),
      ...spec.uncompared,
      ...(isPartial ? [{ reason: 'not-stored', path: 'spec' } as const] : []),
    ],
  };
}
