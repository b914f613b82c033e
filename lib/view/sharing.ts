import { toReportResource } from '../engine/report/source-report';
import { remember } from '../model/util/collections';
import { hasEnvironments } from '../output/environments';
import { shareFindings, type SharedFinding } from '../output/shared-findings';
import type { CheckedTree } from './checked-tree';
import type { ResourceNode } from './node';
import { resourcesOf } from './tree';

interface Sharing {
  findings: SharedFinding[];
  /** What each finding of a resource counts as, in the order of its outcome's summaries. */
  ofNode: Map<ResourceNode, (SharedFinding | undefined)[]>;
  /** The same by a finding's id. */
  byId: Map<string, SharedFinding>;
}

/**
 * Which findings a repository's environments share; null for other sources. That goes by file, line and words,
 * so here alone each resource that has a finding is checked by itself.
 */
export const sharingOf = remember((checked: CheckedTree): Sharing | null => {
  const sources = checked.sources.map(({ source }) => source);
  if (!hasEnvironments({ sources })) return null;
  const own = resourcesOf(checked.tree)
    .filter((node) => checked.outcomeOf(node)?.summaries.length)
    .map((node) => ({ node, findings: checked.findingsOf(node) }));
  const findings = shareFindings({
    sources,
    resources: own.map(({ node }) => toReportResource(node.resource, node.ownership, node.source.inventory)),
    findings: [...checked.installation, ...own.flatMap((each) => each.findings)],
  });
  const byId = new Map(
    findings.flatMap((shared) => (shared.copies ?? [shared]).map(({ id }) => [id, shared])),
  );
  const ofNode = new Map(own.map((each) => [each.node, each.findings.map(({ id }) => byId.get(id))]));
  return { findings, ofNode, byId };
});
