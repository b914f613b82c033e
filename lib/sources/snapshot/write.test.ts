import { expect, it } from 'vitest';
import { inventoryOf, OPERATOR_NAMESPACE } from '../../../test/support/clusters';
import { operatorDeployment, operators, PASSWORD, resourceGroup } from '../../../test/support/fixtures';
import { formatSnapshot, takeSnapshot } from './write';

it('keeps secrets out of what lies beside the documents', () => {
  const assignment = `password=${PASSWORD}`;
  const container = {
    args: ['--crd-pattern=$(PATTERN)', `--client-secret=${PASSWORD}`],
    env: [
      { name: 'PATTERN', value: assignment },
      { name: 'AZURE_SYNC_PERIOD', value: assignment },
      { name: 'AZURE_CLIENT_SECRET', value: PASSWORD },
    ],
  };
  const annotations = {
    'meta.helm.sh/release-name': assignment,
    'serviceoperator.azure.com/operator-namespace': assignment,
  };
  const inventory = inventoryOf({
    release: 'v2.7.0',
    objects: [resourceGroup('rg', { annotations })],
    deployments: [
      operatorDeployment(
        OPERATOR_NAMESPACE,
        `me:${PASSWORD}@mirror:5000/aso:v2.7.0@sha256:ab`,
        { note: PASSWORD },
        container,
      ),
    ],
  });
  const text = formatSnapshot(takeSnapshot([Object.assign(inventory, { undeclared: PASSWORD })], operators));
  expect(text).toContain('"image":"mirror:5000/aso:v2.7.0@sha256:ab"');
  expect(text).not.toContain(PASSWORD);
});
