import { describe, expect, it } from 'vitest';
import { catalogue, storageAccount } from '../../test/support/fixtures';
import { manifestReport } from '../../test/support/reports';
import { isSlipOf } from '../model/util/nearest';

const account = storageAccount();

describe('a misspelt name', () => {
  it.each([
    [{ kind: 'StorageAcount' }, 'kind', 'StorageAccount.storage.azure.com'],
    [{ kind: 'storageaccount' }, 'kind', 'StorageAccount.storage.azure.com'],
    [{ kind: 'StorageAccuont' }, 'kind', 'StorageAccount.storage.azure.com'],
    [{ apiVersion: 'storage.azure.com/v1api2023011' }, 'apiVersion', 'v1api20230101'],
    [{ spec: { ...account.spec, acessTier: 'Hot' } }, 'spec.acessTier', 'accessTier'],
    [{ spec: { ...account.spec, sku: { name: 'Standard_LRS', Name: 'a' } } }, 'spec.sku.Name', 'name'],
    [{ metdata: {} }, 'metdata', 'metadata'],
  ])('is already invalid, with the nearest name: %j', (change, path, nearest) => {
    const { findings, gaps } = manifestReport({ ...account, ...change });
    expect([findings.filter(({ severity }) => severity === 'blocker'), gaps]).toEqual([
      [
        expect.objectContaining({
          rule: 'already-invalid',
          release: null,
          path,
          message: expect.stringContaining(`Did you mean ${nearest}?`),
        }),
      ],
      [],
    ]);
    expect(findings[0].remedy).not.toContain('Deleting');
  });

  it.each([
    [{ kind: 'StorageAccountsV2' }, 'StorageAccount.storage.azure.com'],
    [{ apiVersion: 'storage.azure.com/v1api20330101' }, 'v1api20230101'],
    [{ apiVersion: 'storge.azure.com/v1api20230101' }, 'StorageAccount.storage.azure.com'],
    [{ apiVersion: 'storage.azur.com/v1api20230101' }, 'storage.azure.com/v1api20230101'],
  ])("that could be newer or a fork's is a gap, with the nearest name: %j", (change, nearest) => {
    const { verdict, gaps } = manifestReport({ ...account, ...change });
    expect([verdict, gaps[0].message]).toEqual([
      'incomplete',
      expect.stringContaining(`Did you mean ${nearest}?`),
    ]);
  });

  it('gets no suggestion when nothing is near', () => {
    const { findings } = manifestReport(storageAccount('files', { zzzzzzzzzz: 1 }));
    expect(findings[0].message).toMatch(/is not a known field\.$/);
  });

  it('is never the name of another real kind', () => {
    const slips = catalogue.kinds.flatMap((one) =>
      catalogue.kinds.filter(
        (other) => other !== one && other.group === one.group && isSlipOf(one.kind, other.kind),
      ),
    );
    expect(slips).toEqual([]);
  });
});
