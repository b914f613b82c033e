import { expect, it } from 'vitest';
import { isOwnHost } from './host-guard';

it.each(['localhost', 'LOCALHOST:3000', '127.0.0.1:3000', '[::1]:3000'])('accepts the Host %s', (host) => {
  expect(isOwnHost(host)).toBe(true);
});

it.each([
  undefined,
  '',
  'other.example',
  '127.0.0.1.other.example',
  'localhost:1@other.example',
  '0.0.0.0:3000',
])('refuses the Host %s', (host) => {
  expect(isOwnHost(host)).toBe(false);
});
