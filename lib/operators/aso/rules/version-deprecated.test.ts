import { describe, expect, it } from 'vitest';
import { inGroup, resourceGroup, storageAccount } from '../../../../test/support/fixtures';
import { brief, manifestReport } from '../../../../test/support/reports';

describe('version-deprecated', () => {
  it.each([
    ['a twin that the target serves', storageAccount(), 'v2.18.0', 1],
    ['a twin that comes later', storageAccount(), 'v2.17.0', 0],
    [
      'a twin that notes announce',
      inGroup('containerregistry/v1api20230701/Registry', 'images'),
      'v2.22.0',
      1,
    ],
    ['no twin', resourceGroup(), 'v2.22.0', 0],
    ['the new name', inGroup('storage/v20230101/StorageAccount', 'files'), 'v2.20.0', 0],
  ])('checks %s', (_, object, target, count) => {
    expect(brief(manifestReport(object, { target }), 'version-deprecated')).toEqual(
      Array(count).fill('info version-deprecated null apiVersion'),
    );
  });
});
