import type { Catalogue } from '../catalogue/catalogue';
import { INSTALLATION_RULES, RESOURCE_RULES } from '../checks';
import type { InstallationSubject, Observation, Rule, Upgrade } from '../checks/support/rule';
import { stableId } from '../inventory/stable-id';
import type { Inventory, Resource } from '../inventory/types';
import { resolveOwnership, type Ownership, type Placement } from '../ownership/resolve';
import { uniqueBy } from '../shared/collections';
import { compareFindings, compareResources } from './order';
import type { Finding } from './types';
import { upgradeOf, type Choice } from './upgrade';

/** One source, placed and judged for one upgrade. The report and the plan both start here. */
export interface Assessment extends Upgrade {
  inventory: Inventory;
  catalogue: Catalogue;
  ownership: Ownership;
  /** The same, by the resource's id. */
  placements: Map<string, Placement>;
  /** Null for manifests, and where no operator was found. */
  installationSubject: InstallationSubject | null;
  findings: Finding[];
}

function toFinding(rule: string, observation: Observation, source: string, resource: string | null): Finding {
  const { subject = null, commands = [], note = null, path, release, remedy } = observation;
  // Two releases can each drop a stored version of one CRD.
  const cause = path === 'status.storedVersions' ? release : null;
  return {
    id: resource === null ? stableId(source, subject, rule, path, cause) : stableId(resource, rule, path),
    rule,
    ...observation,
    remedy: [remedy, ...commands].join('\n'),
    subject,
    commands,
    note,
    waiver: null,
    source,
    resource,
  };
}

function runRules<Input>(
  rules: Rule<Input>[],
  input: Input,
  source: string,
  resource: string | null,
): Finding[] {
  const findings = rules.flatMap(({ id, check }) =>
    check(input).map((observation) => toFinding(id, observation, source, resource)),
  );
  // One field can be rejected, accepted and rejected again; the worst speaks for it.
  return uniqueBy(findings.sort(compareFindings), ({ id }) => id);
}

/** The findings on a resource, or on a later state of one. */
export function assessResource(
  resource: Resource,
  { inventory, placements, catalogue, installed, target }: Omit<Assessment, 'findings'>,
): Finding[] {
  const placement = placements.get(resource.id);
  return placement
    ? runRules(
        RESOURCE_RULES,
        { resource, placement, catalogue, installed, target },
        inventory.name,
        resource.id,
      )
    : [];
}

export function assess(inventory: Inventory, choice: Choice, catalogue: Catalogue): Assessment {
  const { name, installation, resources, access } = inventory;
  const upgrade = upgradeOf(inventory, choice, catalogue);
  const ownership = resolveOwnership(inventory, catalogue);
  const isTargetChosen = choice.target !== undefined;
  const installationSubject = installation && {
    ...upgrade,
    installation,
    resources,
    access,
    isTargetChosen,
    catalogue,
  };
  const placements = new Map([...ownership].map(([{ id }, placement]) => [id, placement]));
  const placed = { ...upgrade, inventory, catalogue, ownership, placements, installationSubject };

  const findings = [
    ...(installationSubject ? runRules(INSTALLATION_RULES, installationSubject, name, null) : []),
    ...resources.toSorted(compareResources).flatMap((resource) => assessResource(resource, placed)),
  ];
  return { ...placed, findings };
}
