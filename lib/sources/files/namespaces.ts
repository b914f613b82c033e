import type { Catalogue } from '../../catalogue/catalogue';
import { maskText } from '../../model/masking/mask-text';
import { maskNameOrNull } from '../../model/masking/shapes';
import { groupBy } from '../../model/util/collections';
import { asObject, asText, type JsonObject } from '../../model/util/json';

export interface NamespacePolicy {
  name: string;
  policy: string | null;
}

/** Nothing for any other object. */
export function namespacePolicyOf(object: JsonObject, { conventions }: Catalogue): NamespacePolicy[] {
  const { policyAnnotation } = conventions;
  if (object.kind !== 'Namespace' || object.apiVersion !== 'v1' || !policyAnnotation) return [];
  const { name, annotations } = asObject(object.metadata);
  const policy = maskNameOrNull(asText(asObject(annotations)[policyAnnotation]));
  return [{ name: maskText(asText(name) ?? ''), policy }];
}

/** Those that have one. Where two manifests of a namespace disagree, neither can be relied on. */
export function agreedPolicies(namespaces: NamespacePolicy[]): Record<string, string> | undefined {
  const agreed = [...groupBy(namespaces, ({ name }) => name)].flatMap(([name, [{ policy }, ...others]]) =>
    policy && others.every((other) => other.policy === policy) ? [[name, policy] as const] : [],
  );
  return agreed.length > 0 ? Object.fromEntries(agreed) : undefined;
}
