import type { OperatorChecks } from '../../engine/operator';
import { asoDetailsOf } from './details';
import { installationOf } from './installation';

const GLOBAL =
  "It names no credential, so ASO uses its namespace's Secret aso-credential, or else the global one. Secrets are never read here; `kubectl get secrets -A --field-selector metadata.name=aso-credential` lists the namespaces that have their own.";
const DEFAULT = 'The policy is manage, which deletes, unless something that was not read says otherwise:';

export const ASO_INVENTORY: OperatorChecks['inventory'] = {
  credentialOf(resource) {
    const { credentialFrom } = asoDetailsOf(resource);
    return credentialFrom
      ? { value: `Secret ${credentialFrom}` }
      : { value: 'global', detail: 'or aso-credential', note: GLOBAL };
  },
  explainUnknownPolicy({ inventory, installed }) {
    const installation = installationOf(inventory);
    if (!installation)
      return `${DEFAULT} the Namespace's annotation, or the operator's default. Run this on the cluster.`;
    if (installed === null)
      return `${DEFAULT} which settings count depends on the release. Give it with --from.`;
    const setting = installation.operators[0]?.settings.DEFAULT_RECONCILE_POLICY;
    const holder =
      setting && 'holder' in setting
        ? ` in the ${setting.holder === 'secret' ? 'Secret' : 'ConfigMap'} ${setting.name}`
        : '';
    const isNamespaceUnread = inventory.resources.some(
      ({ namespace }) => namespace !== null && !Object.hasOwn(installation.namespacePolicies, namespace),
    );
    const namespace = isNamespaceUnread
      ? "the Namespace's reconcile-policy annotation (grant get and list on namespaces), or "
      : '';
    return `${DEFAULT} ${namespace}the operator's DEFAULT_RECONCILE_POLICY${holder}. Look there.`;
  },
};
