import { describe, expect, it } from 'vitest';
import { PASSWORD } from '../../../../test/support/fixtures';
import { fixFiles } from '../../../../test/support/repository';

const VERSION = 'apiVersion: resources.azure.com/v1beta20200601\n';
const REST = 'kind: ResourceGroup\nmetadata:\n  name: rg\nspec:\n  location: a\n';

describe('fix, in YAML that kubectl takes', () => {
  it.each([
    `${VERSION}${REST}  tags: {\n    a: "b\nc"\n  }\n`,
    `${VERSION}${REST}---# next\n${VERSION}${REST}`,
    `${VERSION}${REST}  location: !place b\n`,
    `{"apiVersion": "resources.azure.com/v1beta20200601", "kind": "ResourceGroup", "metadata": {"name": "rg"}, "spec": {"location": "a\\/b"}}`.repeat(
      2,
    ),
  ])('changes the version alone in %j', async (text) => {
    const { code, after } = await fixFiles({ 'a.yaml': text }, []);
    expect([code, after['a.yaml']]).toEqual([0, text.replaceAll('v1beta', 'v1api')]);
  });

  it('changes the last of a repeated key, which is the one that counts', async () => {
    const { after } = await fixFiles({ 'a.yaml': VERSION + VERSION + REST }, []);
    expect(after['a.yaml']).toBe(VERSION + VERSION.replace('v1beta', 'v1api') + REST);
  });

  it.each([
    `${REST}  tags:\n    password: !${PASSWORD}\n${VERSION}`,
    `${REST}  tags:\n    password: &${PASSWORD}\n${VERSION}`,
    `${REST.replace('  location: a\n', `  location: ${PASSWORD}\n  location: a\n`)}${VERSION}`,
    `${REST}${VERSION}...\n${PASSWORD}\n`,
  ])('shows no text that is no part of the object in %j', async (text) => {
    const { preview } = await fixFiles({ 'a.yaml': text }, []);
    expect(preview.stdout).toContain('+apiVersion');
    expect(preview.stdout).not.toContain(PASSWORD);
  });
});
