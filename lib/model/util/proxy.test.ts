import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { proxyFor } from './proxy';

const PROXY = 'http://proxy.example:3128';

beforeEach(() => {
  for (const name of ['HTTPS_PROXY', 'HTTP_PROXY', 'NO_PROXY']) {
    vi.stubEnv(name, '');
    vi.stubEnv(name.toLowerCase(), '');
  }
});
afterEach(() => vi.unstubAllEnvs());

test.each([
  ['*', 'api.corp.example', true],
  ['a.example, * ', '10.0.0.1', true],
  ['corp.example', 'corp.example', true],
  ['corp.example', 'api.eu.corp.example', true],
  ['CORP.example', 'api.corp.example:6443', true],
  ['corp.example', 'notcorp.example', false],
  ['.corp.example', 'api.corp.example', true],
  ['.corp.example', 'corp.example', false],
  ['*.corp.example', 'api.corp.example', true],
  ['*corp.example', 'notcorp.example', false],
  ['bücher.example', 'api.bücher.example', true],
  ['corp.example:443', 'api.corp.example', true],
  ['corp.example:443', 'api.corp.example:6443', false],
  ['10.0.0.0/8', '10.200.3.4:6443', true],
  ['10.1.2.3/8', '10.200.3.4', true],
  ['10.0.0.0/16', '10.200.3.4', false],
  ['10.0.0.0/8', 'corp.example', false],
  ['10.0.0.0/33', '10.0.0.0', false],
  ['10.0.0.1', '10.0.0.1', true],
  ['10.0.0.1:6443', '10.0.0.1', false],
  ['0.1', '10.0.0.1', false],
  ['fd00::/8', '[fd12::1]:6443', true],
  ['fd12:0::1', '[fd12::1]', true],
  ['[fd12::1]:6443', '[fd12::1]:6443', true],
  ['[fd12::1]:6443', '[fd12::1]', false],
  [',, :443', 'corp.example.', false],
  ['', '127.0.0.1', false],
])('NO_PROXY=%s exempts %s: %s', (list, host, isExempt) => {
  vi.stubEnv('HTTPS_PROXY', PROXY);
  vi.stubEnv('no_proxy', list);
  expect(proxyFor(`https://${host}/apis`)).toBe(isExempt ? undefined : PROXY);
});

test('each scheme has its own variable, and a proxy without a scheme speaks HTTP', () => {
  vi.stubEnv('http_proxy', 'proxy.example:3128');
  expect(proxyFor('http://corp.example')).toBe(PROXY);
  expect(proxyFor('https://corp.example')).toBeUndefined();
});
