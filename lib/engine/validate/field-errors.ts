import { secretShapeAt, type ApiVersion, type Kind } from '../../catalogue/kind';
import { holdsNull, refusedNulls } from './nulls';
import { ANYTHING, objectSchemaOf, type Schema } from '../../model/schema';
import { validate, validateMetadata, type Violation } from './validate';
import type { Evidence, Rejection } from '../../model/inventory';
import { maskPath } from '../../model/masking/mask-keys';
import { formatPath, type FieldPath } from '../../model/util/field-path';
import type { JsonObject } from '../../model/util/json';
import { impliedAzureName } from '../../operators/aso/azure-name';
import { specHistoryOf } from '../../catalogue/spec-history';

const NONE_OPEN: ReadonlyMap<string, Rejection> = new Map();
const AZURE_NAME: FieldPath = ['spec', 'azureName'];

export function violationKey({ problem, path }: Pick<Rejection, 'problem' | 'path'>): string {
  return `${problem} ${formatPath(path)}`;
}

/** Whether it is about the name or the namespace, which the tools that deploy an object often set. */
export function isAboutIdentity({ path: [top, field] }: Pick<Rejection, 'path'>): boolean {
  return top === 'metadata' && (field === 'name' || field === 'namespace');
}

/** Names a Secret reference as such, and reports a map that became one once instead of key by key. */
function inSecretTerms(violation: Violation, kind: Kind): Violation {
  const parent = violation.path.slice(0, -1);
  if (violation.problem !== 'type' && secretShapeAt(kind, parent) === 'map') {
    return { problem: 'type', path: parent, demand: 'must be a reference to a Secret, {name}' };
  }
  const wantsReference =
    violation.demand === 'must be an object' && secretShapeAt(kind, violation.path) === 'key';
  return wantsReference
    ? { ...violation, demand: 'must be a reference to a Secret, {name, key}' }
    : violation;
}

function violationsOf(object: JsonObject, spec: Schema, passed: Schema | undefined, kind: Kind): Violation[] {
  return validate(object, objectSchemaOf(spec), [], passed && objectSchemaOf(passed))
    .map((violation) => inSecretTerms(violation, kind))
    .map((violation) => ({ ...violation, path: maskPath(violation.path, object, kind) }));
}

/** `passed` is an earlier spec under which it found nothing. */
type Judge = (spec: Schema, passed: Schema | undefined) => Violation[];

/** Follows each violation through the releases, to where it begins and where it is lifted. */
function trace(kind: Kind, version: ApiVersion, evidence: Evidence, judge: Judge): Rejection[] {
  const rejections: Rejection[] = [];
  let open: ReadonlyMap<string, Rejection> | undefined;
  let passed: Schema | undefined;

  for (const [release, spec] of specHistoryOf(kind, version)) {
    const violations = judge(spec, passed);
    if (violations.length === 0) passed = spec;
    if (violations.length === 0 && !open?.size) {
      open = NONE_OPEN;
      continue;
    }
    const before = open;
    const refusedBefore = new Set([...(before?.values() ?? [])].map(({ path }) => formatPath(path)));
    const current = new Map<string, Rejection>();
    for (const violation of violations) {
      const key = violationKey(violation);
      if (current.has(key)) continue;
      const { path } = violation;
      const acceptedBefore =
        before !== undefined &&
        !path.some((_, index) => refusedBefore.has(formatPath(path.slice(0, index + 1))));
      const continued = before?.get(key);
      const rejection = continued ?? {
        ...violation,
        version: version.name,
        evidence,
        from: release,
        until: null,
        acceptedBefore,
      };
      if (!continued) rejections.push(rejection);
      // With no release to blame, the newest demand is the one to meet.
      else if (!continued.acceptedBefore) continued.demand = violation.demand;
      current.set(key, rejection);
    }
    for (const [key, rejection] of before ?? []) if (!current.has(key)) rejection.until = release;
    open = current;
  }
  return rejections;
}

/** ASO's webhook fills `azureName` from the object's name, so a limit that a release tightens reaches that too. */
function defaultedNameRejections(object: JsonObject, kind: Kind, version: ApiVersion): Rejection[] {
  const name = impliedAzureName(object, kind);
  if (name === null) return [];
  const judge: Judge = (spec, passed) =>
    validate(name, spec.fields?.azureName ?? ANYTHING, AZURE_NAME, passed?.fields?.azureName);
  return trace(kind, version, 'metadata-name', judge).filter(({ acceptedBefore }) => acceptedBefore);
}

/** What each release refuses in an object's fields. It must see the real values, so it runs before masking. */
export function fieldRejections(
  object: JsonObject,
  kind: Kind,
  version: ApiVersion,
  evidence: Evidence,
): Rejection[] {
  const written = trace(kind, version, evidence, (spec, passed) => violationsOf(object, spec, passed, kind));
  return [...written, ...defaultedNameRejections(object, kind, version)];
}

/** The same for what is yet to be applied, whose metadata and nulls no API server has seen. No release is to blame for those. */
export function manifestRejections(object: JsonObject, kind: Kind, version: ApiVersion): Rejection[] {
  const rejections = fieldRejections(object, kind, version, 'manifest');
  const metadata = validateMetadata(object);
  const hasNull = holdsNull(object);
  if (metadata.length === 0 && !hasNull) return rejections;
  const judge: Judge = (spec) => [
    ...metadata,
    ...(hasNull ? refusedNulls({ ...object, metadata: undefined }, objectSchemaOf(spec)) : []),
  ];
  for (const rejection of trace(kind, version, 'manifest', judge))
    rejections.push({ ...rejection, path: maskPath(rejection.path, object, kind), acceptedBefore: false });
  return rejections;
}
