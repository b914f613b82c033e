import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { catalogue } from '../../test/support/fixtures';
import { CATALOGUE_FOLDER } from '../operators/aso/catalogue';
import { valueAtRelease } from './kind';

describe('the committed catalogue', () => {
  const texts = readdirSync(CATALOGUE_FOLDER, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.json'))
    .map((name) => readFileSync(path.join(CATALOGUE_FOLDER, name), 'utf8'));

  it("is at most 4 MB, without upstream's prose", () => {
    expect(Buffer.byteLength(texts.join(''))).toBeLessThanOrEqual(4_000_000);
    expect(texts.filter((text) => /"description":"|Generator information|The owner of/.test(text))).toEqual(
      [],
    );
  });

  it('dates every release, and gives a patch release the schemas of its minor', () => {
    expect(catalogue.releases.filter(({ date }) => date === null)).toEqual([]);
    expect(catalogue.releases.filter(({ hasSchemas }) => !hasSchemas).map(({ version }) => version)).toEqual([
      'v2.21.0',
      'v2.21.1',
      'v2.22.0',
    ]);
    expect(catalogue.hasSchemas('v2.15.7')).toBe(true);
  });

  it("knows a kind's owner, ARM type and storage version", () => {
    const kind = catalogue.kind({ group: 'storage.azure.com', kind: 'StorageAccountsBlobService' })!;
    expect(kind).toMatchObject({
      owner: { group: 'storage.azure.com', kind: 'StorageAccount' },
      armType: 'Microsoft.Storage/storageAccounts/blobServices',
      fixedName: 'default',
    });
    expect(valueAtRelease(kind.storage, 'v2.7.0')).toBe('v1api20230101storage');
  });
});
