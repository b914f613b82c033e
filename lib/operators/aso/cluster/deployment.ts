import { managedByOf } from '../../../model/managed-by';
import { maskText } from '../../../model/masking/mask-text';
import { METADATA_MASKERS } from '../../../model/masking/safe-fields';
import { maskName, maskNameOrNull } from '../../../model/masking/shapes';
import { EACH_ITEM, valuesAt } from '../../../model/util/field-path';
import { asList, asObject, asText, type JsonObject } from '../../../model/util/json';
import { CONTAINER_NAME, DEPLOYMENT_NAME, LABELS } from '../keys';
import { SETTING_NAMES, type OperatorDeployment, type Setting } from './types';

/** What is reported as not checked when the search for them fails. */
export const DEPLOYMENTS = 'deployments.apps';

const OWN_IMAGE = /(^|\/)azure-?service-?operator(:[^/]*|@.*)?$/;
// Forks add to the name, and so do add-ons that are not the operator.
const RELATED_NAME = /azure-?service-?operator/;

function containersOf(deployment: JsonObject): JsonObject[] {
  return valuesAt(deployment, ['spec', 'template', 'spec', 'containers', EACH_ITEM]).map(asObject);
}

function operatorContainer(deployment: JsonObject): JsonObject | undefined {
  const containers = containersOf(deployment);
  return (
    containers.find(({ image }) => OWN_IMAGE.test(asText(image) ?? '')) ??
    containers.find(({ name }) => name === CONTAINER_NAME)
  );
}

/** A chart, a name prefix or a fork may have renamed it, and a mirror its image. */
export function isOperatorDeployment(deployment: JsonObject): boolean {
  const { name, labels } = asObject(deployment.metadata);
  if (name === DEPLOYMENT_NAME) return true;
  const container = operatorContainer(deployment);
  const names = [
    name,
    asObject(labels)[LABELS.name],
    asObject(labels).app,
    asText(container?.image)?.split('/').at(-1),
  ];
  return container !== undefined && names.some((each) => RELATED_NAME.test(asText(each) ?? ''));
}

function flagValue(words: string[], name: string): string | null {
  const index = words.findLastIndex((word) => word.replace(/^--?/, '').split('=')[0] === name);
  const word = words[index];
  if (word === undefined) return null;
  return word.includes('=') ? word.slice(word.indexOf('=') + 1) : (words[index + 1] ?? '');
}

function heldIn(secret: unknown, configMap: unknown, fallbackKey: string): Setting | undefined {
  const { name, key } = asObject(secret ?? configMap);
  const holder = secret ? 'secret' : 'configmap';
  return typeof name === 'string' ? { holder, name, key: asText(key) ?? fallbackKey } : undefined;
}

function settingOf(container: JsonObject, name: string): Setting | undefined {
  const variable = asList(container.env)
    .map(asObject)
    .findLast((entry) => entry.name === name);
  if (!variable) {
    const { secretRef, configMapRef } = asObject(asList(container.envFrom).at(-1));
    return heldIn(secretRef, configMapRef, name);
  }
  if (!variable.valueFrom) return { value: asText(variable.value) ?? '' };
  const { secretKeyRef, configMapKeyRef } = asObject(variable.valueFrom);
  return heldIn(secretKeyRef, configMapKeyRef, name);
}

/** Kubernetes fills `$(NAME)` in from the environment. One that is not a literal stays as it is. */
function withVariables(text: string | null, container: JsonObject): string | null {
  return (
    text &&
    text.replace(/\$\((\w+)\)/g, (whole, name: string) => literalSetting(settingOf(container, name)) ?? whole)
  );
}

function maskSetting(setting: Setting | undefined): Setting | undefined {
  return setting && 'value' in setting ? { value: maskName(setting.value) } : setting;
}

function safeLabels(labels: OperatorDeployment['labels']): OperatorDeployment['labels'] {
  return Object.fromEntries(
    Object.entries(labels).flatMap(([key, value]) => {
      const mask = METADATA_MASKERS.get(key);
      return mask && typeof value === 'string' ? [[key, mask(value)]] : [];
    }),
  );
}

export function maskDeployment(operator: OperatorDeployment): OperatorDeployment {
  const { image, labels, crdPattern, crdManagement, settings } = operator;
  return {
    ...operator,
    // An `@` that does not begin a digest ends a registry's user and password.
    image: image && image.replace(/^.*@(?!sha\d+:)/, ''),
    labels: safeLabels(labels),
    crdPattern: crdPattern && maskText(crdPattern),
    crdManagement: maskNameOrNull(crdManagement),
    settings: Object.fromEntries(Object.entries(settings).map(([name, value]) => [name, maskSetting(value)])),
  };
}

/** Keeps a few named settings and nothing else: the environment may hold a client secret. */
export function readDeployment(deployment: JsonObject): OperatorDeployment {
  const metadata = asObject(deployment.metadata);
  const container = operatorContainer(deployment) ?? {};
  const words = [...asList(container.command), ...asList(container.args)].map(String);
  return maskDeployment({
    name: asText(metadata.name) ?? '',
    namespace: asText(metadata.namespace) ?? '',
    image: asText(container.image),
    labels: asObject(metadata.labels) as OperatorDeployment['labels'],
    crdPattern: withVariables(flagValue(words, 'crd-pattern'), container),
    crdManagement: withVariables(flagValue(words, 'crd-management'), container),
    settings: Object.fromEntries(SETTING_NAMES.map((name) => [name, settingOf(container, name)])),
    hasRollingUpdate: valuesAt(deployment, ['spec', 'strategy', 'rollingUpdate']).length > 0,
    isServerSideApplied: asList(metadata.managedFields)
      .map(asObject)
      .some(({ operation, subresource }) => operation === 'Apply' && !subresource),
    hasOwnProxyImage: containersOf(deployment).some(
      ({ name, image }) => name === 'kube-rbac-proxy' && !asText(image)?.startsWith('gcr.io/kubebuilder/'),
    ),
    managedBy: managedByOf(metadata),
  });
}

export function literalSetting(setting: Setting | undefined): string | null {
  return setting && 'value' in setting ? setting.value : null;
}
