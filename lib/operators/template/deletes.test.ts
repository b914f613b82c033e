import { describe, expect, it } from 'vitest';
import { inventoryOf } from '../../../test/support/clusters';
import {
  managedCluster,
  operators,
  resourceGroup,
  storageAccount,
  windowsProfile,
  type Manifest,
} from '../../../test/support/fixtures';
import {
  controller,
  instance,
  ORPHAN,
  renderedBy,
  template,
  templateInventory,
} from '../../../test/support/template-operator';
import { detailIn } from '../../../test/support/views';
import { buildPlan } from '../aso/plan/build';

function cascadeOf(name: string, objects: Manifest[], tag = ':v0.0.8', more = {}) {
  const inventory = templateInventory(objects, controller(tag), more);
  return detailIn(inventory, inventory.resources.find((resource) => resource.name === name)!.id).reach;
}

const fates = (...args: Parameters<typeof cascadeOf>) =>
  cascadeOf(...args)?.resources.map(({ name, azure }) => `${name} ${azure}`);

describe('what a deletion reaches', () => {
  const account = storageAccount('files', {}, renderedBy());

  it('from an instance: what it lists, what bears its label, and what lies under those', () => {
    const objects = [instance([resourceGroup()]), resourceGroup(), account, storageAccount('byhand')];
    expect(fates('photos', objects)).toEqual([
      'photos none',
      'rg deleted',
      'files deleted',
      'byhand with-parent',
    ]);
  });

  it('from an owner: its child, wherever the tree shows that, and not the instance', () => {
    const objects = [template(''), instance([account]), resourceGroup(), account];
    expect(fates('rg', objects)).toEqual(['rg deleted', 'files with-parent']);
    expect([fates('photos', objects), fates('bucket', objects)]).toEqual([
      ['photos none', 'files deleted'],
      undefined,
    ]);
  });

  it.each([
    [':v0.0.7', []],
    [':v0.0.6', ['files deleted']],
    [':latest', ['files deleted']],
  ])('an orphan under %s', (tag, lost) => {
    const orphan = storageAccount('files', {}, renderedBy('photos', ORPHAN));
    expect(fates('photos', [instance([orphan]), orphan], tag)).toEqual(['photos none', ...lost]);
  });

  it('all that is in a rendered Namespace', () => {
    const namespace = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'team' } };
    expect(fates('photos', [instance([namespace]), resourceGroup('rg', { namespace: 'team' })])).toContain(
      'rg deleted',
    );
  });

  it.each([[[account]], [[]]])(
    'names a kind that could not be listed, whatever its own list has',
    (listed) => {
      const unread = [{ group: 'storage.azure.com', kind: 'StorageAccount', namespace: null }];
      expect(cascadeOf('photos', [instance(listed)], undefined, { unread })?.unread).toEqual([
        'StorageAccount.storage.azure.com',
      ]);
    },
  );

  it.each([
    ['listed', true, {}, 'hold'],
    ['labelled', false, renderedBy(), 'hold'],
    ['neither', false, {}, 'delete'],
  ])("the plan's delete command for a resource that is %s", (_, isListed, metadata, action) => {
    const cluster = managedCluster('v1api20230201', windowsProfile(), 'aks', { uid: 'a', ...metadata });
    const { installations } = inventoryOf({ release: 'v2.7.0' });
    const objects = [template(''), instance(isListed ? [cluster] : []), cluster];
    const inventory = templateInventory(objects, undefined, { installations }, 'v2.7.0');
    const steps = buildPlan([inventory], { target: 'v2.8.0' }, operators).sources[0].hops.flatMap(
      (hop) => hop.steps,
    );
    expect(steps.map((step) => step.action).filter((each) => each === 'hold' || each === 'delete')).toEqual([
      action,
    ]);
  });
});
