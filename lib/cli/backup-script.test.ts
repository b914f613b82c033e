import { expect, it } from 'vitest';
import { command } from '../../test/support/command';

/** GNU awk refuses to set these, though the awks of Debian, macOS and BusyBox do not. */
const RESERVED = /^(namespace|include|load|eval|default|switch|case|func|and|or|xor|typeof)$/;

it('names no variable of awk that GNU awk reserves', async () => {
  const { stdout } = await command(['backup-script']);
  const names = [...stdout.matchAll(/ -v (\w+)=/g)].map(([, name]) => name);
  expect(names).not.toEqual([]);
  expect(names.filter((name) => RESERVED.test(name))).toEqual([]);
});
