import { describe, expect, it } from 'vitest';
import { maskText } from './mask-text';

describe('maskText', () => {
  it.each([
    ['https://bot:s3cret@git.example/repo', 'https://<masked>@git.example/repo'],
    ['https://s3cret@git.example/repo', 'https://<masked>@git.example/repo'],
    ['postgres://app:s3/c@ret@db.example:5432/app', 'postgres://<masked>@db.example:5432/app'],
    ['app:s3cret@tcp(db.example)/app', '<masked>@tcp(db.example)/app'],
    ['see https://files.example/a?sv=1&sig=s3cret', 'see https://files.example/a?<masked>'],
    ['https://app.example/run?code=s3cret then', 'https://app.example/run?<masked> then'],
    ['git.example/org/repo?token=s3cret', 'git.example/org/repo?<masked>'],
    ['git.example?token=s3cret', 'git.example?<masked>'],
    ['s3cret@git.example/org/repo', '<masked>@git.example/org/repo'],
    ['ghp_s3cret', '<masked>'],
    ['https://hooks.chat.example/services/s3cret', 'https://hooks.chat.example/<masked>'],
    ['https://chat.example/api/webhooks/1/s3cret', 'https://chat.example/<masked>'],
    ['AccountName=files;AccountKey=s3cret;Suffix=core', 'AccountName=files;AccountKey=<masked>'],
    ['{"user":"a","adminPassword":"s3cret"}', '{"user":"a","adminPassword":<masked>'],
    ['kind: X\nspec:\n  client_secret: |\n    s3cret', 'kind: X\nspec:\n  client_secret: <masked>'],
    ['<Password>s3cret</Password>', '<Password><masked>'],
    ['setup.sh --token s3cret', 'setup.sh --token <masked>'],
    ['use -----BEGIN RSA PRIVATE KEY-----\ns3cret', 'use <masked>'],
  ])('masks %j', (text, masked) => {
    expect(maskText(text)).toBe(masked);
  });

  it.each([
    'team@example.com',
    'git@git.example:org/repo.git',
    'https://vault.example/secrets/name',
    'oci://registry.example/image@sha256',
    '/subscriptions/1/resourceGroups/rg/providers/Microsoft.KeyVault/vaults/v/keys/k',
    'Is the owner ready? Waiting: yes',
  ])('leaves %j', (text) => {
    expect(maskText(text)).toBe(text);
  });
});
