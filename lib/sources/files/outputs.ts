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

const VERDICT_LINE = /\b(?:READY|INCOMPLETE|BLOCKED): [\d,]+ resources?, [\d,]+ blockers?, /;
const PROSE_REPORT = /^\*\*[\d,]+ blockers?, [\d,]+ warnings?, |^<title>ASO upgrade check of /m;
const PLAN_OR_DIFF = /^- \*\*Verdict:\*\* (?:ready|incomplete|blocked)\. |^--- .*\r?\n\+\+\+ .*\r?\n@@ /m;

/** The same for a file of any name and format. */
export function isOutputText(text: string): boolean {
  if (text.startsWith('#!')) return false;
  const json = parseJson(text);
  return (
    [VERDICT_LINE, PROSE_REPORT, PLAN_OR_DIFF].some((mark) => mark.test(text)) ||
    isSnapshot(json) ||
    isReport(json)
  );
}
