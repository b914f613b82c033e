import type { Catalogue } from '../catalogue/catalogue';
import { isAfter } from '../catalogue/release';
import { INSTALLATION_RULES, RESOURCE_RULES } from '../checks';
import type { Rule, Subject, Upgrade } from '../checks/support/rule';
import { describeSign, displayName } from '../inventory/names';
import { stableId } from '../inventory/stable-id';
import type { Gap, Inventory, Resource } from '../inventory/types';
import { unjudgedGap } from '../operators/aso/gaps';
import { OPERATOR_NAME } from '../operators/aso/keys';
import { resolveOwnership } from '../ownership/resolve';
import { uniqueBy } from '../shared/collections';
import { compareFindings, compareResources } from './order';
import type { Finding, Report, ReportResource, ReportSource, Verdict } from './types';
import { upgradeGaps, upgradeOf, type Choice } from './upgrade';

export interface SourceReport extends Pick<Report, 'gaps' | 'resources' | 'findings'> {
  source: ReportSource;
}

export function verdictOf({ findings, gaps }: Pick<Report, 'findings' | 'gaps'>): Verdict {
  if (findings.some(({ severity }) => severity === 'blocker')) return 'blocked';
  return gaps.length > 0 ? 'incomplete' : 'ready';
}

function runRules<Input>(
  rules: Rule<Input>[],
  input: Input,
  source: string,
  resource: string | null,
): Finding[] {
  const findings = rules.flatMap(({ id: rule, check }) =>
    check(input).map((observation) => {
      const id = stableId(resource ?? source, rule, observation.path);
      return { id, rule, ...observation, waiver: null, source, resource };
    }),
  );
  // One field can be rejected, accepted and rejected again; the worst speaks for it.
  return uniqueBy(findings.sort(compareFindings), ({ id }) => id);
}

function toReportResource({ resource, placement }: Subject, source: string): ReportResource {
  const { id, group, kind, namespace, name, version, armId, health, location } = resource;
  return {
    id,
    source,
    group,
    kind,
    namespace,
    name,
    version: version?.version ?? null,
    versionEvidence: version?.evidence ?? null,
    parent: placement.parent?.id ?? null,
    owner: placement.owner,
    producer: null,
    armId,
    impliedArmId: armId === null ? placement.armPath : null,
    health,
    ...(location && { location }),
  };
}

function unverifiedGaps(resource: Resource, { installed, target }: Upgrade): Gap[] {
  return resource.unverifiedFields
    .filter(({ release }) => !isAfter(release, target) && (installed === null || isAfter(release, installed)))
    .map(({ path, release }) => ({
      reason: 'field-unverified',
      subject: displayName(resource),
      message: `${release} changes ${path}, and the stored object does not show whether that is set. Check the manifest instead.`,
    }));
}

function noticesOf({ type, namespaces }: Inventory): string[] {
  return [
    ...(type === 'demo' ? ['Demo data: an invented estate, not a cluster.'] : []),
    ...(namespaces ? [`Only these namespaces were read: ${namespaces.join(', ')}.`] : []),
    type === 'manifests'
      ? 'Installation checks do not apply to manifests.'
      : "The verdict covers resources, not the CRDs' stored versions or the operator's settings.",
  ];
}

function installedEvidence({ installation }: Inventory, { from }: Choice): string | null {
  const sign = installation?.signs[0];
  return from ? 'given with --from' : sign ? describeSign(sign) : null;
}

export function reportOnSource(inventory: Inventory, choice: Choice, catalogue: Catalogue): SourceReport {
  const { name, type, readAt, namespaces, installation } = inventory;
  const upgrade = upgradeOf(inventory, choice, catalogue);
  const assessed = [...resolveOwnership(inventory, catalogue)]
    .map(([resource, placement]): Subject => ({ resource, placement, catalogue, ...upgrade }))
    .map((subject) => ({ subject, row: toReportResource(subject, name) }))
    .sort((left, right) => compareResources(left.row, right.row));

  const findings = [
    ...(installation ? runRules(INSTALLATION_RULES, installation, name, null) : []),
    ...assessed.flatMap(({ subject }) => runRules(RESOURCE_RULES, subject, name, subject.resource.id)),
  ];
  const everyGap = [
    ...inventory.gaps,
    ...upgradeGaps(inventory, upgrade, catalogue),
    ...inventory.resources.flatMap(
      (resource) => unjudgedGap(resource, catalogue) ?? unverifiedGaps(resource, upgrade),
    ),
  ];
  const gaps = uniqueBy(everyGap, (gap) => JSON.stringify(gap)).map((gap) => ({ source: name, ...gap }));

  const operators = [{ name: OPERATOR_NAME, ...upgrade, evidence: installedEvidence(inventory, choice) }];
  const verdict = verdictOf({ findings, gaps });
  return {
    source: { name, verdict, operators, type, readAt, namespaces, notices: noticesOf(inventory) },
    gaps,
    resources: assessed.map(({ row }) => row),
    findings,
  };
}
