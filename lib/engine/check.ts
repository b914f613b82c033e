import { compareFindings, type Finding } from '../model/finding';
import { MANIFESTS_SOURCE, type Inventory } from '../model/inventory';
import { resourcesFor } from '../model/operators';
import type { Releases, UpgradeOptions } from '../model/options';
import type { OwnerGraph, Ownership } from '../model/ownership';
import type { Resource } from '../model/resource';
import { stableId } from '../model/stable-id';
import { memoize, once, remember, uniqueBy } from '../model/util/collections';
import { finish, gather, type Work } from '../model/util/work';
import { ENGINE_RULES } from './all-rules';
import type { Checkers, OperatorChecks, OperatorContext, Rule, RuleFinding, SourceContext } from './operator';
import { indexCascades } from './ownership/cascade';
import { resolvingOwners } from './ownership/resolve';
import { compareResources } from './report/order';
import { foldPatchFindings } from './report/patch-findings';
import { upgradeOf } from './upgrade';

/** The report, the plan and the dashboard all start here. */
export interface CheckedSource extends SourceContext {
  /** Those that `findings` speaks of. */
  resources: Resource[];
  findings: Finding[];
}

function toFinding(
  found: RuleFinding,
  { id: rule, isPerRelease }: Pick<Rule, 'id' | 'isPerRelease'>,
  { inventory: { name: source, type }, operator, main }: OperatorContext,
  resource: Resource | null,
): Finding {
  const { subject, path, release, remedy, commands } = found;
  const isOfRoot = !resource && type === 'manifests' && source !== MANIFESTS_SOURCE;
  const formerOwners = isOfRoot ? [MANIFESTS_SOURCE] : resource?.writtenAs?.map(({ id }) => id);
  const idIn = (owner: string): string =>
    resource
      ? stableId(owner, rule, path)
      : stableId(owner, subject, rule, path, isPerRelease ? release : null);
  return {
    id: idIn(resource?.id ?? source),
    ...(formerOwners && { formerIds: formerOwners.map(idIn) }),
    rule,
    ...(operator.name !== main.catalogue.name && { operator: operator.name }),
    ...found,
    remedy: [remedy, ...commands].join('\n'),
    waiver: null,
    source,
    resource: resource?.id ?? null,
  };
}

function runRules<Context extends OperatorContext>(
  rules: Rule<Context>[],
  context: Context,
  resource: Resource | null,
): Finding[] {
  const findings: Finding[] = [];
  for (const rule of rules)
    for (const found of rule.check(context)) findings.push(toFinding(found, rule, context, resource));
  // One field can be rejected, accepted and rejected again; the worst speaks for it.
  return findings.length > 1 ? uniqueBy(findings.sort(compareFindings), ({ id }) => id) : findings;
}

function withFixPlace(finding: Finding, { link }: Ownership): Finding {
  if (!link?.fix) return finding;
  const { advice, caution, place: home } = link.fix;
  // The commands stay at the end.
  const [fix, ...commands] = finding.remedy.split('\n');
  return {
    ...finding,
    remedy: [`${fix} ${advice}`, ...commands].join('\n'),
    caution: [finding.caution, caution].filter(Boolean).join(' '),
    isFixable: undefined,
    ...(home && { fixIn: home.id }),
  };
}

/** Of an operator's own resources, and of any other's. */
const rulesFor = remember(({ resourceRules }: OperatorChecks) => ({
  own: [...ENGINE_RULES.resourceRules, ...resourceRules],
  other: resourceRules,
}));

/** The findings on a resource, or on a later state of one. */
export function checkResource(
  resource: Resource,
  ownership: Ownership,
  context: SourceContext,
  isSelected?: (rule: Rule) => boolean,
): Finding[] {
  const found: Finding[] = [];
  for (const own of context.contexts) {
    const { operator, catalogue, installed, target, asked, inventory, main, kubeVersion, cascadeOf } = own;
    const rules = rulesFor(operator)[operator.name === resource.operator ? 'own' : 'other'];
    // Spelt out, since a spread takes longer than most resources' rules do.
    const seen = {
      resource,
      ownership,
      operator,
      catalogue,
      installed,
      target,
      asked,
      inventory,
      main,
      kubeVersion,
      cascadeOf,
    };
    for (const finding of runRules(isSelected ? rules.filter(isSelected) : rules, seen, resource))
      found.push(finding);
  }
  if (found.length === 0) return found;
  const findings = found.sort(compareFindings).map((finding) => withFixPlace(finding, ownership));
  const { location, lines, places } = resource;
  if (!location) return findings;
  return findings.map((finding) => ({
    ...finding,
    location: places?.[finding.path ?? ''] ?? {
      file: location.file,
      line: lines?.[finding.path ?? ''] ?? location.line,
    },
  }));
}

/** Runs the rules that have not opted in to the cache, and so must see every resource. Null where there is none. */
export function uncachedCheck(
  context: SourceContext,
): ((resource: Resource, ownership: Ownership) => Finding[]) | null {
  const isUncached = ({ isCacheable }: Rule): boolean => !isCacheable;
  if (!context.contexts.some(({ operator }) => rulesFor(operator).own.some(isUncached))) return null;
  return (resource, ownership) => checkResource(resource, ownership, context, isUncached);
}

/** The findings on the operators themselves. */
export function checkInstallation(context: SourceContext): Finding[] {
  return context.contexts
    .flatMap((own) => runRules([...ENGINE_RULES.sourceRules, ...own.operator.sourceRules], own, null))
    .sort(compareFindings);
}

export function contextOf(
  inventory: Inventory,
  ownerGraph: OwnerGraph,
  options: UpgradeOptions,
  operators: Checkers,
): SourceContext {
  const [mainOperator, ...others] = operators;
  const cascades = once(() => indexCascades(context));
  const main = upgradeOf(inventory, mainOperator, options);
  const operatorContext = (operator: OperatorChecks, asked: Releases = {}): OperatorContext => ({
    operator,
    ...upgradeOf(inventory, operator, asked),
    asked,
    inventory,
    main,
    kubeVersion: options.kubeVersion ?? inventory.kubeVersion ?? null,
    cascadeOf: (resource) => cascades().cascadeOf(resource),
  });
  const first = operatorContext(mainOperator, options);
  const present = others.filter(
    ({ name }) => name in inventory.installations || resourcesFor(inventory, name).length > 0,
  );
  const contexts = [
    first,
    ...present.map((operator) => operatorContext(operator, options.others?.[operator.name])),
  ];
  const context: SourceContext = { ...first, operators, contexts, ownerGraph };
  return context;
}

const LONG_TEXTS = ['message', 'evidence', 'remedy', 'title', 'shortFix', 'caution'] as const;

/** Like findings have equal texts, which are most of their size. */
function textSharer(): (finding: Finding) => Finding {
  const shared = memoize((text: string) => text);
  return (finding) => {
    for (const key of LONG_TEXTS) if (finding[key]) finding[key] = shared(finding[key]);
    return finding;
  };
}

function* checkingResources(resources: Resource[], context: SourceContext): Work<CheckedSource> {
  const shareTexts = textSharer();
  const findings = yield* gather(resources, (resource) => {
    const ownership = context.ownerGraph.get(resource);
    return ownership ? checkResource(resource, ownership, context).map(shareTexts) : [];
  });
  return {
    ...context,
    resources,
    findings: [...checkInstallation(context), ...foldPatchFindings(findings, resources)],
  };
}

/** Checks the installation and these resources. A patch must come with its base. */
export function checkResources(resources: Resource[], context: SourceContext): CheckedSource {
  return finish(checkingResources(resources, context));
}

export function* checkingSource(
  inventory: Inventory,
  options: UpgradeOptions,
  operators: Checkers,
): Work<CheckedSource> {
  const context = contextOf(inventory, yield* resolvingOwners(inventory, operators), options, operators);
  yield;
  return yield* checkingResources(inventory.resources.toSorted(compareResources), context);
}

export function checkSource(
  inventory: Inventory,
  options: UpgradeOptions,
  operators: Checkers,
): CheckedSource {
  return finish(checkingSource(inventory, options, operators));
}
