import { expect, it } from 'vitest';
import { PASSWORD } from '../../../test/support/fixtures';
import { maskMessage } from './mask-message';

it.each([
  ['The resource is being deleted', 'The resource is being deleted'],
  ['', ''],
  [`'${PASSWORD.slice(3, 9)}…' is too weak`, '<masked>'],
  [`got ${Buffer.from(PASSWORD).toString('hex')}`, '<masked>'],
  [`ERROR CODE: ${PASSWORD}`, '<masked>'],
  [
    `PUT https://management.azure.com/x\n---\nRESPONSE 400: 400 Bad Request\nERROR CODE: InvalidParameter\n---\n{"message": "${PASSWORD}"}`,
    'RESPONSE 400; ERROR CODE: InvalidParameter <masked>',
  ],
  [
    'failed resolving secret references: default/db does not exist (Secret "db" not found)',
    'failed resolving secret references; Secret "db" not found <masked>',
  ],
])('of the message %j, keeps %j', (message, masked) => {
  expect(maskMessage(message)).toBe(masked);
  expect(maskMessage(masked)).toBe(masked);
});
