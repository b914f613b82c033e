import type { Finding } from '../../model/finding';
import type { Resource } from '../../model/resource';
import { groupBy } from '../../model/util/collections';
import { listSome } from '../../model/util/words';

const PLACES_SHOWN = 5;

/** What a base and its patches have in common is one finding, on the base, that names the patches. */
export function foldPatchFindings(findings: Finding[], resources: Resource[]): Finding[] {
  const baseOf = new Map(resources.flatMap(({ id, patch }) => (patch?.base ? [[id, patch.base]] : [])));
  if (baseOf.size === 0) return findings;
  const isOnPatch = ({ resource }: Finding): boolean => baseOf.has(resource ?? '');
  const keyOf = ({ resource, rule, path, release, severity }: Finding): string =>
    JSON.stringify([baseOf.get(resource ?? '') ?? resource, rule, path, release, severity]);
  const onBases = new Set(findings.filter((finding) => !isOnPatch(finding)).map(keyOf));
  const onPatches = groupBy(findings.filter(isOnPatch), keyOf);

  return findings.flatMap((finding) => {
    if (isOnPatch(finding)) return onBases.has(keyOf(finding)) ? [] : finding;
    const places = onPatches
      .get(keyOf(finding))
      ?.map(({ location }) => `${location?.file}:${location?.line}`);
    if (!places) return finding;
    return {
      ...finding,
      evidence: `${finding.evidence} So it is in its patches: ${listSome(places, PLACES_SHOWN)}.`,
    };
  });
}
