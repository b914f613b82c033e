import type { Catalogue } from '../catalogue/catalogue';
import type { Observation, Rule } from './operator';
import { catalogueFor } from '../catalogue/for-inventory';
import { stableId } from '../model/stable-id';
import type { Inventory, Resource } from '../model/inventory';
import { upgradesOf } from '../cli/operators';
import { upgradeOf } from './upgrade';
import type { SourceSubject, Upgrades } from '../operators/operator';
import { indexReach } from './ownership/cascade';
import { resolveOwnership, type Ownership, type Placement } from './ownership/resolve';
import { once, uniqueBy } from '../model/util/collections';
import { compareFindings, compareResources } from './report/order';
import { foldPatchFindings } from './report/patch-findings';
import type { Finding } from '../model/report';
import type { Choice } from '../model/options';

/** One source, placed and judged for one upgrade. The report and the plan both start here. */
export interface Assessment extends Omit<SourceSubject, 'own'> {
  upgrades: Upgrades;
  ownership: Ownership;
  findings: Finding[];
}

/** All that it takes to judge one resource of a source. */
export type Scene = Omit<Assessment, 'findings'>;

function toFinding(
  { id: rule, isPerRelease }: Omit<Rule, 'check'>,
  observation: Observation,
  source: string,
  resource: string | null,
): Finding {
  const { subject = null, commands = [], note = null, path, release, remedy } = observation;
  const cause = isPerRelease ? release : null;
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
  const findings: Finding[] = [];
  for (const rule of rules)
    for (const observation of rule.check(input))
      findings.push(toFinding(rule, observation, source, resource));
  // One field can be rejected, accepted and rejected again; the worst speaks for it.
  return uniqueBy(findings.sort(compareFindings), ({ id }) => id);
}

function withFixPlace(finding: Finding, { link }: Placement): Finding {
  if (!link?.fix) return finding;
  const { advice, place: home } = link.fix;
  // The commands stay at the end.
  const [first, ...rest] = finding.remedy.split('\n');
  return { ...finding, remedy: [`${first} ${advice}`, ...rest].join('\n'), ...(home && { fixIn: home.id }) };
}

/** The findings on a resource, or on a later state of one. */
export function assessResource(resource: Resource, placement: Placement, scene: Scene): Finding[] {
  const findings = [...scene.upgrades]
    .flatMap(([{ resourceRules }, own]) =>
      runRules(resourceRules, { own, resource, placement, ...scene }, scene.inventory.name, resource.id),
    )
    .sort(compareFindings)
    .map((finding) => withFixPlace(finding, placement));
  const { location, lines } = resource;
  if (!location) return findings;
  return findings.map((finding) => ({
    ...finding,
    location: { file: location.file, line: lines?.[finding.path ?? ''] ?? location.line },
  }));
}

/** The findings on the operators themselves. */
export function assessInstallation(scene: Scene): Finding[] {
  return [...scene.upgrades]
    .flatMap(([{ sourceRules }, own]) => runRules(sourceRules, { ...scene, own }, scene.inventory.name, null))
    .sort(compareFindings);
}

export function sceneOf(
  inventory: Inventory,
  ownership: Ownership,
  choice: Choice,
  shared: Catalogue,
): Scene {
  const catalogue = catalogueFor(inventory, shared);
  const { installation, resources, access } = inventory;
  const upgrade = upgradeOf(inventory, choice, catalogue);
  const isTargetChosen = choice.target !== undefined;
  const installationSubject = installation && {
    ...upgrade,
    installation,
    resources,
    access,
    isTargetChosen,
    catalogue,
  };
  const estate = {
    ...upgrade,
    inventory,
    catalogue,
    ownership,
    upgrades: upgradesOf(inventory, choice, catalogue),
  };
  const reach = once(() => indexReach(estate));
  return {
    ...estate,
    installationSubject,
    kubeVersion: choice.kubeVersion ?? inventory.kubeVersion ?? null,
    reachOf: (resource) => reach().reachOf(resource),
  };
}

export function assess(inventory: Inventory, choice: Choice, catalogue: Catalogue): Assessment {
  const scene = sceneOf(inventory, resolveOwnership(inventory, catalogue), choice, catalogue);
  const findings = [
    ...assessInstallation(scene),
    ...[...scene.ownership]
      .sort(([left], [right]) => compareResources(left, right))
      .flatMap(([resource, placement]) => assessResource(resource, placement, scene)),
  ];
  return { ...scene, findings: foldPatchFindings(findings, inventory.resources) };
}
