import { isPreview, writtenVersions } from '../catalogue/changelog/version-order';
import type { OperatorContext, SourceContext } from '../engine/operator';
import { indexCascades, policyIn } from '../engine/ownership/cascade';
import { findReplacement } from '../engine/replacement';
import { describeCascade, toReportCascade } from '../engine/report/cascade';
import { toReportResource } from '../engine/report/source-report';
import { kindKey } from '../model/group-kind';
import { standsAlone } from '../model/ownership';
import type { Resource } from '../model/resource';
import { valuesAt } from '../model/util/field-path';
import { asList, asObject, asText } from '../model/util/json';
import type { CheckedTree } from './checked-tree';
import type { ResourceNode, TreeNode } from './node';
import { nameOf, some } from './paging';
import { referencesAround } from './references';
import { rootCauseOf } from './root-cause';
import { snippetOf, toYaml } from './snippet';
import { countBelow } from './tally';
import type { Condition, ResourceDetail } from './types';

const OWNERS_SHOWN = 20;
const ARM_ID = /^\/(subscriptions|providers)\/\P{Cs}+$/iu;

function cascadeOf(
  { resource }: ResourceNode,
  context: SourceContext,
  limit: number,
): ResourceDetail['reach'] {
  const index = indexCascades(context);
  if (!index.hasCascade(resource)) return null;
  const reach = toReportCascade(index.cascadeOf(resource));
  const { items, total } = some(reach.resources, limit);
  return { ...reach, resources: items, total, summary: describeCascade(reach) };
}

/** In the public cloud. The ID comes from the cluster, so it is kept from leaving the fragment's path. */
function portalUrlOf(armId: string | null): string | null {
  if (!armId || !ARM_ID.test(armId)) return null;
  const path = armId.split('/').map(encodeURIComponent).join('/');
  return `https://portal.azure.com/#@/resource${path}`;
}

function conditionsOf({ document }: Resource): Condition[] {
  return asList(valuesAt(document, ['status', 'conditions'])[0])
    .map(asObject)
    .map(({ type, status, reason, message, lastTransitionTime }) => ({
      type: asText(type),
      status: asText(status),
      reason: asText(reason),
      message: asText(message),
      since: asText(lastTransitionTime),
    }));
}

/** It leads to the change log, which knows only the catalogue that all sources share. */
function comparisonFor(
  resource: Resource,
  { operator: { catalogue }, installed, target }: OperatorContext,
): ResourceDetail['comparison'] {
  const kind = catalogue.kind(resource);
  const written = kind && writtenVersions(kind).find(({ name }) => name === resource.version?.version);
  if (!kind || !written) return null;
  const removedIn = written.served.until;
  const move = { kind, from: written.name, spec: resource.document.spec, installed, target };
  const replacement = removedIn === null ? undefined : findReplacement({ ...move, removedIn })?.version;
  const newest = writtenVersions(kind).find((version) => !isPreview(version)) ?? written;
  return { kind: kindKey(kind), from: written.name, to: (replacement ?? newest).name };
}

function ownersOf(node: TreeNode): ResourceDetail['owners'] {
  const items = [];
  for (let owner = node.parent; owner && items.length < OWNERS_SHOWN; owner = owner.parent)
    items.push(nameOf(owner));
  return { items, total: node.depth };
}

export function detailOf(node: TreeNode, checked: CheckedTree, cascadeLimit = Infinity): ResourceDetail {
  const context = checked.contextOf(node);
  const { inventory, contexts } = context;
  const shared = {
    ...nameOf(node),
    standsFor: node.standsFor,
    sourceType: inventory.type,
    isTerminating: node.resource?.lifecycle.isTerminating ?? false,
    below: countBelow(node, checked),
    builtThrough: node.resource?.builtThrough ?? [],
    owners: ownersOf(node),
    ...rootCauseOf(node),
  };
  if (!node.resource) {
    const none = { items: [], total: 0 };
    return {
      ...shared,
      resource: null,
      producer: null,
      findings: [],
      portalUrl: portalUrlOf(node.name),
      comparison: null,
      conditions: [],
      references: { in: none, out: none },
      policy: null,
      yaml: null,
      reach: null,
    };
  }
  const { resource, ownership, traits } = node;
  const own = contexts.find(({ operator }) => operator.name === resource.operator) ?? context;
  return {
    ...shared,
    resource: toReportResource(resource, ownership, inventory),
    producer: traits.producer,
    findings: checked
      .findingsOf(node)
      .map((finding) => ({ ...finding, snippet: snippetOf(finding, resource, own) })),
    portalUrl: portalUrlOf(resource.armId),
    comparison: comparisonFor(resource, own),
    conditions: conditionsOf(resource),
    references: referencesAround(node, checked.tree),
    policy: standsAlone(resource) ? policyIn(contexts, resource) : null,
    yaml: toYaml(resource.document),
    reach: cascadeOf(node, context, cascadeLimit),
  };
}
