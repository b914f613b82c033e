import { expect, it } from 'vitest';
import { command } from '../../test/support/command';
import { scratchFile } from '../../test/support/scratch';

it('gives every verify command the waivers that the plan was made with', async () => {
  const file = scratchFile('waivers: []');
  const { stdout } = await command(['plan', '--demo', '--verbose', '--waivers', file]);
  const commands = stdout.match(/^aso-ready verify .*/gm) ?? [];
  expect(commands.length).toBeGreaterThan(10);
  expect(commands.filter((line) => !line.includes(` --waivers ${file} `))).toEqual([]);
});

it.each([
  ['plan', '--verbose'],
  ['check', '--verbose'],
  ['check', '-o', 'csv'],
])("leaves what upstream's pages get wrong out of %s %s", async (...args) => {
  const { stdout } = await command([...args, '--demo']);
  expect(stdout).toContain('aks-prod');
  expect(stdout).not.toMatch(/(upstream's|\d) page|breaking-changes pages/i);
});
