import { compareFindings, type Finding, type Observation } from '../model/finding';
import type { Inventory } from '../model/inventory';
import type { UpgradeOptions, Releases } from '../model/options';
import type { OwnerGraph, Ownership } from '../model/ownership';
import type { Resource } from '../model/resource';
import { stableId } from '../model/stable-id';
import { once, remember, uniqueBy } from '../model/util/collections';
import type { Checkers, OperatorChecks, OperatorContext, Rule, SourceContext } from './operator';
import { indexCascades } from './ownership/cascade';
import { resolveOwners } from './ownership/resolve';
import { compareResources } from './report/order';
import { foldPatchFindings } from './report/patch-findings';
import { SCHEMA_RULES } from './rules';
import { versionReferenced } from './rules/version-referenced';
import { upgradeOf } from './upgrade';

/** The report, the plan and the dashboard all start here. */
export interface CheckedSource extends SourceContext {
  /** Those that `findings` speaks of. */
  resources: Resource[];
  findings: Finding[];
}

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

function withFixPlace(finding: Finding, { link }: Ownership): Finding {
  if (!link?.fix) return finding;
  const { advice, place: home } = link.fix;
  // The commands stay at the end.
  const [mainOperator, ...rest] = finding.remedy.split('\n');
  return {
    ...finding,
    remedy: [`${mainOperator} ${advice}`, ...rest].join('\n'),
    ...(home && { fixIn: home.id }),
  };
}

/** The findings on a resource, or on a later state of one. */
export function checkResource(resource: Resource, ownership: Ownership, context: SourceContext): Finding[] {
  const findings = context.contexts
    .flatMap((own) => {
      const { name, resourceRules } = own.operator;
      const run = (rules: Rule[]): Finding[] =>
        runRules(rules, { resource, ownership, ...own }, context.inventory.name, resource.id);
      const bySchema = name === resource.operator ? run(SCHEMA_RULES) : [];
      return [
        ...(name === context.operator.name
          ? bySchema
          : bySchema.map((finding) => ({ ...finding, operator: name }))),
        ...run(resourceRules),
      ];
    })
    .sort(compareFindings)
    .map((finding) => withFixPlace(finding, ownership));
  const { location, lines } = resource;
  if (!location) return findings;
  return findings.map((finding) => ({
    ...finding,
    location: { file: location.file, line: lines?.[finding.path ?? ''] ?? location.line },
  }));
}

/** The findings on the operators themselves. */
export function checkInstallation(context: SourceContext): Finding[] {
  return context.contexts
    .flatMap((own) =>
      runRules([versionReferenced, ...own.operator.sourceRules], own, context.inventory.name, null),
    )
    .sort(compareFindings);
}

const operatorsIn = remember((resources: Resource[]) => new Set(resources.map(({ operator }) => operator)));

export function contextOf(
  inventory: Inventory,
  ownerGraph: OwnerGraph,
  options: UpgradeOptions,
  operators: Checkers,
): SourceContext {
  const [mainOperator, ...others] = operators;
  const reach = once(() => indexCascades(context));
  const main = upgradeOf(inventory, mainOperator, options);
  const operatorContext = (operator: OperatorChecks, asked: Releases = {}): OperatorContext => ({
    operator,
    ...upgradeOf(inventory, operator, asked),
    asked,
    inventory,
    main,
    kubeVersion: options.kubeVersion ?? inventory.kubeVersion ?? null,
    cascadeOf: (resource) => reach().cascadeOf(resource),
  });
  const first = operatorContext(mainOperator, options);
  const present = others.filter(
    ({ name }) => name in inventory.installations || operatorsIn(inventory.resources).has(name),
  );
  const contexts = [
    first,
    ...present.map((operator) => operatorContext(operator, options.others?.[operator.name])),
  ];
  const context: SourceContext = { ...first, operators, contexts, ownerGraph };
  return context;
}

/** Checks the installation and these resources. A patch must come with its base. */
export function checkResources(resources: Resource[], context: SourceContext): CheckedSource {
  const findings = resources.flatMap((resource) => {
    const ownership = context.ownerGraph.get(resource);
    return ownership ? checkResource(resource, ownership, context) : [];
  });
  return {
    ...context,
    resources,
    findings: [...checkInstallation(context), ...foldPatchFindings(findings, resources)],
  };
}

export function checkSource(
  inventory: Inventory,
  options: UpgradeOptions,
  operators: Checkers,
): CheckedSource {
  const context = contextOf(inventory, resolveOwners(inventory, operators), options, operators);
  return checkResources(inventory.resources.toSorted(compareResources), context);
}
