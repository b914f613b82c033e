import { secretShapeAt, type ApiVersion, type Kind } from '../../catalogue/kind';
import { specHistoryOf } from '../../catalogue/spec-history';
import { maskPath } from '../../model/masking/mask-object';
import type { Evidence, ValidationError } from '../../model/resource';
import { ANYTHING, objectSchemaOf, type Schema, type Violation } from '../../model/schema';
import { formatPath } from '../../model/util/field-path';
import type { JsonObject } from '../../model/util/json';
import { holdsNull, refusedNulls } from './nulls';
import { validate, validateMetadata } from './validate';

const NONE_OPEN: ReadonlyMap<string, ValidationError> = new Map();

export function violationKey({ problem, path }: Pick<ValidationError, 'problem' | 'path'>): string {
  return `${problem} ${formatPath(path)}`;
}

/** Names a Secret reference as such, and reports a map that became one once instead of key by key. */
function inSecretTerms(violation: Violation, kind: Kind): Violation {
  const parent = violation.path.slice(0, -1);
  if (violation.problem !== 'type' && secretShapeAt(kind, parent) === 'map') {
    return { problem: 'type', path: parent, constraint: 'must be a reference to a Secret, {name}' };
  }
  const wantsReference =
    violation.constraint === 'must be an object' && secretShapeAt(kind, violation.path) === 'key';
  return wantsReference
    ? { ...violation, constraint: 'must be a reference to a Secret, {name, key}' }
    : violation;
}

/** `passed` is an earlier spec under which it found nothing. */
type Validator = (spec: Schema, passed: Schema | undefined) => Violation[];

/** Follows each violation through the releases, to where it begins and where it is lifted. */
function trace(kind: Kind, version: ApiVersion, evidence: Evidence, validator: Validator): ValidationError[] {
  const validationErrors: ValidationError[] = [];
  let open: ReadonlyMap<string, ValidationError> | undefined;
  let passed: Schema | undefined;

  for (const [release, spec] of specHistoryOf(kind, version)) {
    const violations = validator(spec, passed);
    if (violations.length === 0) passed = spec;
    if (violations.length === 0 && !open?.size) {
      open = NONE_OPEN;
      continue;
    }
    const before = open;
    const refusedBefore = new Set([...(before?.values() ?? [])].map(({ path }) => formatPath(path)));
    const current = new Map<string, ValidationError>();
    for (const violation of violations) {
      const key = violationKey(violation);
      if (current.has(key)) continue;
      const { path } = violation;
      const acceptedBefore =
        before !== undefined &&
        !path.some((_, index) => refusedBefore.has(formatPath(path.slice(0, index + 1))));
      const continued = before?.get(key);
      const error = continued ?? {
        ...violation,
        version: version.name,
        evidence,
        from: release,
        until: null,
        acceptedBefore,
      };
      if (!continued) validationErrors.push(error);
      // With no release to blame, the newest constraint is the one to meet.
      else if (!continued.acceptedBefore) continued.constraint = violation.constraint;
      current.set(key, error);
    }
    for (const [key, error] of before ?? []) if (!current.has(key)) error.until = release;
    open = current;
  }
  return validationErrors;
}

/** A webhook may fill a field from the object's name, so a limit that a release tightens applies to that too. */
function defaultedNameErrors(object: JsonObject, kind: Kind, version: ApiVersion): ValidationError[] {
  const { field, nameOf } = kind.conventions?.defaultedName ?? {};
  const name = nameOf?.(object, kind);
  if (!field || !name) return [];
  const validator: Validator = (spec, passed) =>
    validate(name, spec.fields?.[field] ?? ANYTHING, ['spec', field], passed?.fields?.[field]);
  return trace(kind, version, 'metadata-name', validator).filter(({ acceptedBefore }) => acceptedBefore);
}

/** What each release refuses in an object's fields. It must see the real values, so it runs before masking. */
export function fieldErrors(
  object: JsonObject,
  kind: Kind,
  version: ApiVersion,
  evidence: Evidence,
): ValidationError[] {
  const written = trace(kind, version, evidence, (spec, passed) =>
    validate(object, objectSchemaOf(spec), [], passed && objectSchemaOf(passed))
      .map((violation) => inSecretTerms(violation, kind))
      .map((violation) => ({ ...violation, path: maskPath(violation.path, object, kind) })),
  );
  return [...written, ...defaultedNameErrors(object, kind, version)];
}

/** The same for what is yet to be applied, whose metadata and nulls no API server has seen. No release is to blame for those. */
export function manifestErrors(object: JsonObject, kind: Kind, version: ApiVersion): ValidationError[] {
  const validationErrors = fieldErrors(object, kind, version, 'manifest');
  const metadata = validateMetadata(object);
  const hasNull = holdsNull(object);
  if (metadata.length === 0 && !hasNull) return validationErrors;
  const validator: Validator = (spec) => [
    ...metadata,
    ...(hasNull ? refusedNulls({ ...object, metadata: undefined }, objectSchemaOf(spec)) : []),
  ];
  for (const error of trace(kind, version, 'manifest', validator))
    validationErrors.push({ ...error, path: maskPath(error.path, object, kind), acceptedBefore: false });
  return validationErrors;
}
