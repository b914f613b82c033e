import type { CheckedSource } from '../../../engine/check';
import type { OperatorContext } from '../../../engine/operator';
import { kubectl } from '../../../model/kubectl';
import { pinsOf } from '../../../model/operators';
import type { OtherUpgrade, Step } from '../../../model/plan';
import { isAfter } from '../../../model/release';
import { createStep } from './step';

const DEPLOYMENT = /^Deployment ([^/ ]+)\/(\S+)$/;

function upgradeStep({ operator: { name, title }, inventory, target }: OperatorContext): Step {
  const pins = pinsOf(inventory, name).map(({ file, line }) => `${file}:${line}`);
  const commands = (inventory.installations[name]?.versionEvidence ?? []).flatMap(({ subject }) => {
    const [, namespace, deployment] = DEPLOYMENT.exec(subject) ?? [];
    if (!namespace || !deployment) return [];
    return kubectl(
      inventory.access,
      namespace,
      'rollout',
      'status',
      `deployment/${deployment}`,
      '--timeout=15m',
    );
  });
  const where =
    pins.length > 0
      ? `In Git, set the version at ${pins.join(' and ')}`
      : "Set its chart's version, in Git or with the tool that installed it";
  return createStep('upgrade', `Upgrade ${title} to ${target}`, {
    details: [`${where}, and wait for the rollout. Do not uninstall it.`],
    operator: name,
    commands,
  });
}

/** The operators beside ASO that a source has. */
export function otherUpgrades({ contexts }: CheckedSource): OtherUpgrade[] {
  return contexts.slice(1).map((context) => {
    const { operator, installed, target } = context;
    const steps = installed === null || isAfter(target, installed) ? [upgradeStep(context)] : [];
    return { operator: operator.name, title: operator.title, installed, target, steps };
  });
}
