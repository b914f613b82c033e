import { asList, asObject, parseJson, type JsonObject } from '../../model/util/json';

// Each is known by its shape, since people save them under any name beside their manifests.

/** Empty for a Kubernetes object, which is never an output, whatever other keys it has. */
function fieldsOf(document: unknown): JsonObject {
  const fields = asObject(document);
  return 'apiVersion' in fields || 'kind' in fields ? {} : fields;
}

/** Its objects are masked copies, and nobody applies them. */
export function isSnapshot(document: unknown): boolean {
  const { format, formatVersion, sources } = fieldsOf(document);
  return format === 'aso-ready-snapshot' && typeof formatVersion === 'number' && Array.isArray(sources);
}

/** A report, a plan, a diff or any tool's SARIF log. Its strings speak of manifests, and hold none to apply. */
export function isReport(document: unknown): boolean {
  const { schemaVersion, verdict, sources, version, runs } = fieldsOf(document);
  return (
    (typeof schemaVersion === 'number' && typeof verdict === 'string' && Array.isArray(sources)) ||
    (version === '2.1.0' && asList(runs).some((run) => 'driver' in asObject(asObject(run).tool)))
  );
}

const MARKS = [
  /^(?:READY|INCOMPLETE|BLOCKED)(?:: ASO | in [\d,]+ |, as read on )/m,
  /^(?:## |<title>)ASO upgrade |^# .*: changes for ASO v\d/m,
  /^\W?record,source,verdict,|^<testsuites name="aso-ready/m,
  /^--- .*\r?\n\+\+\+ .*\r?\n@@ /m,
  // As earlier releases saved them.
  /\b(?:READY|INCOMPLETE|BLOCKED): [\d,]+ resources?, [\d,]+ blockers?, /,
  /^\*\*[\d,]+ blockers?, [\d,]+ warnings?, |^- \*\*Verdict:\*\* (?:ready|incomplete|blocked)\. /m,
];

/** The same for a file of any name and format. */
export function isOutputText(text: string): boolean {
  if (text.startsWith('#!')) return false;
  const json = parseJson(text);
  return MARKS.some((mark) => mark.test(text)) || isSnapshot(json) || isReport(json);
}
