import type { Inventory } from '../../model/inventory';
import { maskText } from '../../model/masking/mask-text';
import { maskNameOrNull } from '../../model/masking/shapes';
import { labelledTeam } from '../../model/team';
import { groupBy } from '../../model/util/collections';
import { asObject, asText, type JsonObject } from '../../model/util/json';
import type { OperatorReader } from '../operator';

export interface NamespacePolicy {
  name: string;
  policy: string | null;
  team: string | null;
}

/** Nothing for any other object. */
export function namespacePolicyOf(
  object: JsonObject,
  { catalogue, teamLabel }: OperatorReader,
): NamespacePolicy[] {
  const { policyAnnotation } = catalogue.conventions;
  if (object.kind !== 'Namespace' || object.apiVersion !== 'v1' || !policyAnnotation) return [];
  const { name, annotations } = asObject(object.metadata);
  const policy = maskNameOrNull(asText(asObject(annotations)[policyAnnotation]));
  return [{ name: maskText(asText(name) ?? ''), policy, team: labelledTeam(object, teamLabel) }];
}

/** A namespace whose manifests name different teams counts as not read. */
export function agreedTeams(label: string, namespaces: NamespacePolicy[]): Inventory['teams'] {
  const agreed = [...groupBy(namespaces, ({ name }) => name)].flatMap(([name, [{ team }, ...others]]) =>
    others.every((other) => other.team === team) ? [[name, team] as const] : [],
  );
  return { label, namespaces: Object.fromEntries(agreed) };
}

/** Those that have one. Where two manifests of a namespace disagree, neither can be relied on. */
export function agreedPolicies(namespaces: NamespacePolicy[]): Record<string, string> | undefined {
  const agreed = [...groupBy(namespaces, ({ name }) => name)].flatMap(([name, [{ policy }, ...others]]) =>
    policy && others.every((other) => other.policy === policy) ? [[name, policy] as const] : [],
  );
  return agreed.length > 0 ? Object.fromEntries(agreed) : undefined;
}
