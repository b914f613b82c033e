import { expect, it } from 'vitest';
import { fromSecret, inventoryOf, OPERATOR_NAMESPACE } from '../../../test/support/clusters';
import { operatorDeployment, POLICY, resourceGroup } from '../../../test/support/fixtures';
import { installationOf } from './installation';
import { effectivePolicy } from './policy';

const byDefault = (value: string) => ({ env: [{ name: 'DEFAULT_RECONCILE_POLICY', value }] });

it.each([
  ['its own annotation', 'v2.15.0', 'skip', 'manage', byDefault('manage'), 'skip object'],
  ["its namespace's", 'v2.15.0', null, 'detach-on-delete', byDefault('skip'), 'detach-on-delete namespace'],
  ["not its namespace's before 2.15", 'v2.14.0', null, 'skip', {}, 'manage default'],
  ["the operator's", 'v2.13.0', null, null, byDefault('skip'), 'skip operator'],
  ["not the operator's before 2.13", 'v2.12.0', null, null, byDefault('skip'), 'manage default'],
  ["the operator's for a misspelt annotation", 'v2.15.0', 'Skip', 'skip', {}, 'manage default'],
  [
    'manage where the default is in a Secret',
    'v2.15.0',
    null,
    null,
    fromSecret('DEFAULT_RECONCILE_POLICY'),
    'manage assumed',
  ],
  [
    'manage where the namespace was not read',
    'v2.15.0',
    null,
    undefined,
    byDefault('skip'),
    'manage assumed',
  ],
])("an object's policy is %s", (_, release, own, ofNamespace, container, expected) => {
  const inventory = inventoryOf({
    release,
    container,
    objects: [resourceGroup('rg', { annotations: own ? { [POLICY]: own } : {} })],
    installation: { namespacePolicies: ofNamespace === undefined ? {} : { default: ofNamespace } },
  });
  const { value, from } = effectivePolicy(inventory.resources[0], installationOf(inventory), release);
  expect(`${value} ${from}`).toBe(expected);
});

it.each([
  ['tenant', 'skip'],
  [OPERATOR_NAMESPACE, 'manage'],
  [undefined, 'manage'],
])('among tenants, an object of the operator in %s gets %s', (namespace, expected) => {
  const inventory = inventoryOf({
    release: 'v2.14.0',
    deployments: [
      operatorDeployment('tenant', 'aso:v2.14.0', {}, byDefault('skip')),
      operatorDeployment(OPERATOR_NAMESPACE, 'aso:v2.14.0'),
    ],
    objects: [
      resourceGroup('rg', { annotations: { 'serviceoperator.azure.com/operator-namespace': namespace } }),
    ],
  });
  expect(effectivePolicy(inventory.resources[0], installationOf(inventory), 'v2.14.0').value).toBe(expected);
});
