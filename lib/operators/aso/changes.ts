import { omit } from 'es-toolkit/object';
import type { OperatorChecks } from '../../engine/operator';
import { POLICIES, type EffectivePolicy } from '../../model/cascade';
import type { ResourceChange, ResourceChanges, ResourceIn } from '../../model/diff';
import { MASK } from '../../model/masking/mask-text';
import { installedIn } from '../../model/operators';
import { isAfter } from '../../model/release';
import type { Resource } from '../../model/resource';
import { formatPath } from '../../model/util/field-path';
import { asObject, asText } from '../../model/util/json';
import { isCapzHost } from './conventions';
import { asoDetailsOf, EXPORT_FIELDS } from './details';
import { installationOf } from './installation';
import { ANNOTATIONS, OPERATOR_NAME } from './keys';
import { SINCE } from './milestones';
import { effectivePolicy } from './policy';

type Outcome = Partial<ResourceChanges>;

/** What keeps a tool from deleting an object once its manifest is gone. */
const KEEPERS: Record<string, RegExp> = {
  'helm.sh/resource-policy': /^keep$/,
  'kustomize.toolkit.fluxcd.io/prune': /^disabled$/i,
  'argocd.argoproj.io/sync-options': /\b(Prune|Delete)=(false|confirm)/,
};

function annotationPath(key: string): string {
  return formatPath(['metadata', 'annotations', key]);
}

const POLICY_PATH = annotationPath(ANNOTATIONS.reconcilePolicy);

function policyOf({ resource, inventory }: ResourceIn): EffectivePolicy {
  const installed = installedIn(inventory, OPERATOR_NAME);
  const written = inventory.filesRead?.namespacePolicies?.[resource.namespace ?? ''];
  const inherits =
    asoDetailsOf(resource).policy === null && !(installed && isAfter(SINCE.namespacePolicy, installed));
  const value = inherits && POLICIES.find((policy) => policy === written);
  return value
    ? { value, from: 'namespace' }
    : effectivePolicy(resource, installationOf(inventory), installed);
}

/** Whether NEW shows the place that OLD's policy came from. */
function shows({ resource, inventory }: ResourceIn, from: EffectivePolicy['from']): boolean {
  if (from === 'object' || inventory.type === 'manifests' || asoDetailsOf(resource).policy !== null)
    return true;
  const policies = installationOf(inventory)?.namespacePolicies ?? {};
  return from === 'namespace' && Object.hasOwn(policies, resource.namespace ?? '');
}

function policyChanges(old: ResourceIn, current: ResourceIn): Outcome {
  const [before, after] = [policyOf(old), policyOf(current)];
  const wasProtected = before.value !== 'manage';
  if (after.from === 'assumed' && wasProtected && !shows(current, before.from))
    return { uncompared: [{ reason: 'protection-unread', path: POLICY_PATH }] };
  if (before.value === after.value) {
    const isKnown = before.from !== 'assumed' && after.from !== 'assumed';
    return isKnown ? {} : { uncompared: [{ reason: 'policy-unknown', path: POLICY_PATH }] };
  }
  const isRegression = after.value === 'manage';
  const [from, to] = [before, after].map((policy) => `${policy.value} (${policy.from})`) as [string, string];
  const change = isRegression ? 'protection-lost' : 'policy-changed';
  return { changes: [{ change, isRegression, path: POLICY_PATH, old: from, new: to }] };
}

function markOn({ document }: Resource, key: string): string | null {
  const { annotations, labels } = asObject(document.metadata);
  return asText(asObject(annotations)[key]) ?? asText(asObject(labels)[key]);
}

function keeperChanges(old: ResourceIn, current: ResourceIn): Outcome {
  const changes = Object.entries(KEEPERS).flatMap(([key, keeps]): ResourceChange[] => {
    const [before, after] = [markOn(old.resource, key), markOn(current.resource, key)];
    if (!keeps.test(before ?? '') || keeps.test(after ?? '') || after?.includes(MASK)) return [];
    const isRegression = policyOf(current).value === 'manage';
    return [{ change: 'protection-lost', isRegression, path: annotationPath(key), old: before, new: after }];
  });
  return { changes };
}

function credentialChanges({ resource: old }: ResourceIn, { resource: current }: ResourceIn): Outcome {
  const [before, after] = [asoDetailsOf(old).credentialFrom, asoDetailsOf(current).credentialFrom];
  const path = annotationPath(ANNOTATIONS.credentialFrom);
  if (before !== after)
    return { changes: [{ change: 'credential-changed', isRegression: true, path, old: before, new: after }] };
  return before?.includes(MASK) ? { uncompared: [{ reason: 'masked', path }] } : {};
}

interface Exported {
  /** `Secret aks`. */
  object: string;
  /** Null where it is masked, or the written version has no place for the export. */
  key: string | null;
  path: string;
  isExpression: boolean;
}

function exportsIn({ document, lifecycle }: Resource): Exported[] {
  const operatorSpec = asObject(asObject(document.spec).operatorSpec);
  const written = Object.entries(EXPORT_FIELDS).flatMap(([field, kind]) => {
    const isExpression = Array.isArray(operatorSpec[field]);
    return Object.entries(operatorSpec[field] ?? {}).flatMap(([entry, destination]): Exported[] => {
      const [name, key] = [asText(asObject(destination).name), asText(asObject(destination).key)];
      if (!name || name.includes(MASK)) return [];
      const path = formatPath(['spec', 'operatorSpec', field, isExpression ? Number(entry) : entry]);
      return [{ object: `${kind} ${name}`, key: key?.includes(MASK) ? null : key, path, isExpression }];
    });
  });
  const others = lifecycle.exports
    .map(({ kind, name }) => ({
      object: `${kind} ${name}`,
      key: null,
      path: 'spec.operatorSpec',
      isExpression: true,
    }))
    .filter(({ object }) => !written.some((own) => own.object === object));
  return [...written, ...others];
}

/** By where they are written to: one may well move from `secrets` to `secretExpressions`. */
function exportChanges({ resource: old }: ResourceIn, { resource: current }: ResourceIn): Outcome {
  const [before, after] = [exportsIn(old), exportsIn(current)];
  const partnerIn = (others: Exported[], { object, key }: Exported): Exported | undefined =>
    others.find((other) => other.object === object && (other.key === key || !other.key || !key));
  const describe = ({ object, key }: Exported): string => (key ? `${object}, key ${key}` : object);
  const outcome: ResourceChanges = { changes: [], uncompared: [] };
  for (const own of before) {
    const [{ path }, partner] = [own, partnerIn(after, own)];
    if (!partner)
      outcome.changes.push({
        change: 'export-lost',
        isRegression: true,
        path,
        old: describe(own),
        new: null,
      });
    else if ([own, partner].some(({ isExpression, key }) => isExpression || !key))
      outcome.uncompared.push({ reason: 'masked', path: partner.path });
    else if (partner.path !== path)
      outcome.changes.push(
        { change: 'export-lost', isRegression: true, path, old: describe(own), new: null },
        { change: 'field-added', isRegression: false, path: partner.path, old: null, new: describe(own) },
      );
  }
  for (const own of after.filter((each) => !partnerIn(before, each)))
    outcome.changes.push({
      change: 'field-added',
      isRegression: false,
      path: own.path,
      old: null,
      new: describe(own),
    });
  return outcome;
}

export const ASO_CHANGES: OperatorChecks['changes'] = {
  compare(old, current) {
    const comparisons = [policyChanges, keeperChanges, credentialChanges, exportChanges];
    const outcomes = isCapzHost(current.resource) ? [] : comparisons.map((compare) => compare(old, current));
    return {
      changes: outcomes.flatMap(({ changes = [] }) => changes),
      uncompared: outcomes.flatMap(({ uncompared = [] }) => uncompared),
    };
  },
  restOf: (spec) => ({
    ...spec,
    operatorSpec: omit(asObject(spec.operatorSpec), Object.keys(EXPORT_FIELDS)),
  }),
};
