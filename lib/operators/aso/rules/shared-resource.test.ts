import { describe, expect, it } from 'vitest';
import { findingsOf, planOf } from '../../../../test/support/clusters';
import {
  POLICY,
  resourceGroup,
  storageAccount,
  SUBSCRIPTION,
  type Manifest,
} from '../../../../test/support/fixtures';
import { checkFiles } from '../../../../test/support/repository';

const [RULE, release] = ['shared-resource', 'v2.17.0'];
const ARM_ID = `${SUBSCRIPTION}/resourceGroups/hub`;

function claim(name: string, policy?: string, armId = ARM_ID) {
  const annotations = { 'serviceoperator.azure.com/resource-id': armId, ...(policy && { [POLICY]: policy }) };
  return resourceGroup(name, { annotations });
}

describe('shared-resource', () => {
  it.each([
    ['two that manage', [claim('a'), claim('b', 'manage')], 2],
    ['one that manages, in another case', [claim('a'), claim('b', 'skip', ARM_ID.toUpperCase())], 1],
    [
      'many that all detach or skip',
      [claim('a', 'detach-on-delete'), claim('b', 'skip'), claim('c', 'skip')],
      0,
    ],
    ['one name in two subscriptions', [claim('a'), claim('b', undefined, ARM_ID.replace('0001', '0002'))], 0],
    [
      'objects that have claimed nothing yet',
      [storageAccount('a', { azureName: 'x' }), storageAccount('b', { azureName: 'x' })],
      0,
    ],
  ])('checks %s', (_, objects, count) => {
    expect(findingsOf(RULE, { release, objects })).toHaveLength(count);
  });

  it("is silent where the namespace's policy detaches", () => {
    const installation = { namespacePolicies: { default: 'detach-on-delete' } };
    expect(findingsOf(RULE, { release, objects: [claim('a'), claim('b')], installation })).toEqual([]);
  });

  it('names a few of many claims, and counts the rest', () => {
    const objects = [...'abcdefgh'].map((name) => claim(name));
    const messages = findingsOf(RULE, { release, objects }).map(({ message }) => message);
    expect([messages[0], messages[7]]).toEqual([
      expect.stringMatching(/by ResourceGroup default\/b, .*\/f and 2 more\.$/),
      expect.stringMatching(/by ResourceGroup default\/a, .*\/e and 2 more\.$/),
    ]);
  });

  it('names the other claims, and is one step before the first upgrade', () => {
    const { first } = planOf({ release, objects: [claim('a'), claim('b', 'skip')] });
    expect(first).toMatchObject([
      {
        resources: [{ name: 'a' }],
        title: expect.stringContaining('ResourceGroup default/b'),
        details: [expect.stringContaining('manage'), expect.stringContaining('detach-on-delete')],
      },
    ]);
  });

  const account = (name: string, owner: object, metadata = {}, azureName = 'files') =>
    storageAccount(name, { azureName, owner }, metadata);
  const group = (name: string, metadata = {}): Manifest => ({
    ...resourceGroup(name, metadata),
    spec: { location: 'a', azureName: 'hub' },
  });
  const [byName, byId] = [{ name: 'rg' }, { armId: ARM_ID }];
  const credential = { annotations: { 'serviceoperator.azure.com/credential-from': 'other' } };

  it.each<[string, Manifest[][], number]>([
    ['one owner and name', [[account('a', byName), account('b', byName)]], 2],
    ['one ARM ID of the owner', [[account('a', byId)], [account('a', byId, { namespace: 'other' })]], 2],
    ['one resource group of one credential', [[group('a'), group('b')]], 2],
    ['copies of one object', [[account('a', byId)], [account('a', byId)]], 0],
    ['files that may be for two clusters', [[account('a', byName)], [account('b', byName)]], 0],
    ['two namespaces, whose credentials may differ', [[group('a'), group('a', { namespace: 'other' })]], 0],
    ['two credentials', [[group('a'), group('b', credential)]], 0],
    ['a variable', [[account('a', byId, {}, '${NAME}'), account('b', byId, {}, '${NAME}')]], 0],
  ])('checks manifests with %s', async (_, files, count) => {
    const { findings } = await checkFiles(
      Object.fromEntries(files.map((own, index) => [`${index}.yaml`, own])),
    );
    expect(findings.filter((finding) => finding.startsWith(`warning ${RULE}`))).toHaveLength(count);
  });
});
