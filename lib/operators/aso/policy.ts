import { POLICIES, type EffectivePolicy } from '../../model/cascade';
import { isAfter } from '../../model/release';
import type { Resource } from '../../model/resource';
import { literalSetting } from './cluster/deployment';
import { asoDetailsOf } from './details';
import type { AsoInstallation } from './installation';
import { SINCE } from './milestones';

const ASSUMED: EffectivePolicy = { value: 'manage', from: 'assumed' };
const DEFAULT: EffectivePolicy = { value: 'manage', from: 'default' };

function named(text: string | null, from: EffectivePolicy['from']): EffectivePolicy | undefined {
  const value = POLICIES.find((policy) => policy === text);
  return value && { value, from };
}

function operatorDefault(
  resource: Resource,
  { operators }: AsoInstallation,
  installed: string,
): EffectivePolicy {
  if (isAfter(SINCE.defaultPolicy, installed)) return DEFAULT;
  const candidates = operators.filter(
    ({ namespace }) => namespace === (asoDetailsOf(resource).operatorNamespace ?? namespace),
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
  installation: AsoInstallation | null,
  installed: string | null,
): EffectivePolicy {
  const { policy } = asoDetailsOf(resource);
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
