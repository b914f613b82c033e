import { describe, expect, it } from 'vitest';
import { checkJson, command } from '../../../test/support/command';
import { PASSWORD } from '../../../test/support/fixtures';
import { scratchFile } from '../../../test/support/scratch';

const HEAD = 'apiVersion: resources.azure.com/v1api20200601\nkind: ResourceGroup\nmetadata:\n  name: rg\n';
const GROUP = `${HEAD}spec:\n  location: westeurope\n`;

async function repeats(args: string[], input?: string) {
  const { code, report } = await checkJson(args, input);
  return [code, ...report.findings.map(({ rule, path, location }) => `${rule} ${path}:${location?.line}`)];
}

describe('repeated-key', () => {
  it.each([
    [`${HEAD}spec:\n  location: [1]\n  location: a\n  location: b\n`, ['spec.location:8']],
    [`${GROUP}  tags: {a: b, "a": c}\n`, ['spec.tags.a:7']],
    [`${GROUP}kind: ResourceGroup\n`, ['kind:7']],
    [`kind: List\nitems:\n- ${`${GROUP}  location: a`.replaceAll('\n', '\n  ')}`, ['spec.location:9']],
    [`${GROUP}  tags:\n    <<: {a: b}\n    a: c\n`, []],
    [`${GROUP}---\napiVersion: v1\nkind: ConfigMap\ndata: {a: b, a: c}\n`, []],
  ])('%j', async (text, places) => {
    expect(await repeats(['-'], text)).toEqual([0, ...places.map((place) => `repeated-key ${place}`)]);
  });

  it('is kept in a snapshot', async () => {
    const { stdout } = await command(['snapshot', scratchFile(`${GROUP}  location: a\n`, 'rg.yaml')]);
    expect(await repeats(['--snapshot', scratchFile(stdout, 'taken.json')])).toEqual([
      0,
      'repeated-key spec.location:7',
    ]);
  });

  it('names no key that may be part of a secret', async () => {
    const { stdout } = await checkJson(['-'], `${GROUP}  x: {password: a,${PASSWORD},${PASSWORD}}\n`);
    expect(stdout).toContain('repeated-key');
    expect(stdout).not.toContain(PASSWORD);
  });
});
