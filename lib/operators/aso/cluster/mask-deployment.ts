import { maskText } from '../../../model/masking/mask-text';
import { METADATA_MASKERS } from '../../../model/masking/safe-fields';
import { maskName, maskNameOrNull } from '../../../model/masking/shapes';
import type { OperatorDeployment, Setting } from './types';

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
