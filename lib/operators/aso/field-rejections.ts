import type { ApiVersion, Kind } from '../../catalogue/kind';
import type { Schema } from '../../catalogue/schema';
import { validate, type Violation } from '../../catalogue/validate';
import type { Evidence, Rejection } from '../../inventory/types';
import { maskPath } from '../../masking/mask-keys';
import { formatPath, toPattern, type FieldPath } from '../../shared/field-path';
import { asObject, type JsonObject } from '../../shared/json';
import { defaultAzureName } from './azure-name';
import { specHistoryOf } from './spec-history';

const ANYTHING: Schema = {};
const AZURE_NAME: FieldPath = ['spec', 'azureName'];

export function violationKey({ problem, path }: Pick<Rejection, 'problem' | 'path'>): string {
  return `${problem} ${formatPath(path)}`;
}

/** Names a Secret reference as such, and reports a map that became one once instead of key by key. */
function inSecretTerms(violation: Violation, kind: Kind): Violation {
  const shapeAt = (path: FieldPath): string | undefined =>
    kind.secretFields().get(formatPath(toPattern(path)));
  const parent = violation.path.slice(0, -1);
  if (violation.problem !== 'type' && shapeAt(parent) === 'map') {
    return { problem: 'type', path: parent, demand: 'must be a reference to a Secret, {name}' };
  }
  const wantsReference = violation.demand === 'must be an object' && shapeAt(violation.path) === 'key';
  return wantsReference
    ? { ...violation, demand: 'must be a reference to a Secret, {name, key}' }
    : violation;
}

function violationsOf(object: JsonObject, spec: Schema, kind: Kind): Violation[] {
  const fields = { apiVersion: ANYTHING, kind: ANYTHING, metadata: ANYTHING, spec, status: ANYTHING };
  return validate(object, { type: 'object', fields })
    .map((violation) => inSecretTerms(violation, kind))
    .map((violation) => ({ ...violation, path: maskPath(violation.path, object) }));
}

/** Follows each violation through the releases, to where it begins and where it is lifted. */
function trace(
  kind: Kind,
  version: ApiVersion,
  evidence: Evidence,
  judge: (spec: Schema) => Violation[],
): Rejection[] {
  const rejections: Rejection[] = [];
  let open: Map<string, Rejection> | undefined;

  for (const [release, spec] of specHistoryOf(kind, version)) {
    const before = open;
    const refusedBefore = new Set([...(before?.values() ?? [])].map(({ path }) => formatPath(path)));
    open = new Map();
    for (const violation of judge(spec)) {
      const key = violationKey(violation);
      if (open.has(key)) continue;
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
      open.set(key, rejection);
    }
    for (const [key, rejection] of before ?? []) if (!open.has(key)) rejection.until = release;
  }
  return rejections;
}

/** ASO's webhook fills `azureName` from the object's name, so a limit that a release tightens reaches that too. */
function defaultedNameRejections(object: JsonObject, kind: Kind, version: ApiVersion): Rejection[] {
  const name = asObject(object.spec).azureName ? null : defaultAzureName(object, kind);
  if (name === null) return [];
  const judge = (spec: Schema): Violation[] => validate(name, spec.fields?.azureName ?? ANYTHING, AZURE_NAME);
  return trace(kind, version, 'metadata-name', judge).filter(({ acceptedBefore }) => acceptedBefore);
}

/** What each release refuses in an object's fields. It must see the real values, so it runs before masking. */
export function fieldRejections(
  object: JsonObject,
  kind: Kind,
  version: ApiVersion,
  evidence: Evidence,
): Rejection[] {
  const written = trace(kind, version, evidence, (spec) => violationsOf(object, spec, kind));
  return [...written, ...defaultedNameRejections(object, kind, version)];
}
