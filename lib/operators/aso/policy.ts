import { isAfter } from '../../model/release';
import type { Installation } from '../../model/installation';
import type { Resource } from '../../model/inventory';
import { literalSetting } from './cluster/deployment';
import { SINCE } from './milestones';

const POLICIES = ['manage', 'detach-on-delete', 'skip'] as const;

export interface EffectivePolicy {
  value: (typeof POLICIES)[number];
  /** `assumed`: what decides could not be read, so it counts as `manage`, the worst case. */
  from: 'object' | 'namespace' | 'operator' | 'default' | 'assumed';
}

const ASSUMED: EffectivePolicy = { value: 'manage', from: 'assumed' };
const DEFAULT: EffectivePolicy = { value: 'manage', from: 'default' };

function named(text: string | null, from: EffectivePolicy['from']): EffectivePolicy | undefined {
  const value = POLICIES.find((policy) => policy === text);
  return value && { value, from };
}

function operatorDefault(
  { lifecycle }: Resource,
  { operators }: Installation,
  installed: string,
): EffectivePolicy {
  if (isAfter(SINCE.defaultPolicy, installed)) return DEFAULT;
  const candidates = operators.filter(
    ({ namespace }) => namespace === (lifecycle.operatorNamespace ?? namespace),
  );
  const [operator, ...others] = candidates;
  if (!operator || others.length > 0) return ASSUMED;
  const setting = operator.settings.DEFAULT_RECONCILE_POLICY;
  if (setting && !('value' in setting)) return ASSUMED;
  return named(literalSetting(setting), 'operator') ?? DEFAULT;
}

/** An owner passes nothing down, and a misspelt value falls straight through to the operator's default. */
export function effectivePolicy(
  resource: Resource,
  installation: Installation | null,
  installed: string | null,
): EffectivePolicy {
  const { policy } = resource.lifecycle;
  const own = named(policy, 'object');
  if (own || !installation || installed === null) return own ?? ASSUMED;

  if (policy === null && !isAfter(SINCE.namespacePolicy, installed)) {
    const { namespacePolicies } = installation;
    const namespace = resource.namespace ?? '';
    if (!Object.hasOwn(namespacePolicies, namespace)) return ASSUMED;
    const inherited = named(namespacePolicies[namespace] ?? null, 'namespace');
    if (inherited) return inherited;
  }
  return operatorDefault(resource, installation, installed);
}
