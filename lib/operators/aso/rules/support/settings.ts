import type { Access } from '../../../../model/inventory';
import { kubectl } from '../../../../model/kubectl';
import type { Upgrade } from '../../../../model/release';
import type { OperatorDeployment, SettingName } from '../../cluster/types';
import { imageRelease } from '../../cluster/version-evidence';
import type { InstallationContext } from '../../installation';

export interface SettingSight {
  evidence: string;
  /** Prints the value, where it cannot be read from here. */
  commands: string[];
}

export function lookAtSetting(
  { namespace, settings }: OperatorDeployment,
  name: SettingName,
  access: Access | null,
): SettingSight {
  const setting = settings[name];
  if (!setting) return { evidence: `The Deployment in ${namespace} does not set ${name}.`, commands: [] };
  if ('value' in setting) {
    return {
      evidence: `The Deployment in ${namespace} sets ${name} to ${JSON.stringify(setting.value)}.`,
      commands: [],
    };
  }
  const { holder, key } = setting;
  const decode = holder === 'secret' ? ' | base64decode' : '';
  // This key alone, since the Secret also holds credentials; and an empty value differs from none.
  const template = `{{range $key, $value := .data}}{{if eq $key ${JSON.stringify(key)}}}{{$key}}="{{$value${decode}}}"{{"\\n"}}{{end}}{{end}}`;
  return {
    evidence: `${name} comes from the ${holder === 'secret' ? 'Secret' : 'ConfigMap'} ${namespace}/${setting.name}, which is never read. The command prints nothing if it is not set.`,
    commands: [kubectl(access, namespace, 'get', holder, setting.name, '-o', `go-template=${template}`)],
  };
}

export function deploymentSubject({ namespace }: OperatorDeployment): string {
  return `Deployment in ${namespace}`;
}

/** A tenant that lags has further to go than the operator that owns the CRDs. */
export function upgradeOfOperator(
  operator: OperatorDeployment,
  { installation, installed, target }: InstallationContext,
): Upgrade {
  return {
    installed: operator === installation.operators[0] ? installed : (imageRelease(operator) ?? installed),
    target,
  };
}
