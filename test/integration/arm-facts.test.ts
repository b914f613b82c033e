import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { providerFileName } from '../../lib/catalogue/changelog/arm/format';
import { armChangelog } from '../../lib/catalogue/changelog/arm/log';
import { ARM_FOLDER } from '../../lib/catalogue/load-arm';
import { PACKAGE_ROOT } from '../../lib/model/util/package-root';
import { catalogue } from '../support/fixtures';
import { filesIn, scratchFolder } from '../support/scratch';
import { ARM_DATA, hasArmData } from '../support/upstream';

const FLUX = 'Microsoft.KubernetesConfiguration/fluxConfigurations';

describe.skipIf(!hasArmData)("the generator, on Azure's type files", () => {
  let generated: Record<string, string>;

  beforeAll(() => {
    const [types, out] = [scratchFolder(), scratchFolder()];
    execFileSync('tar', ['-xf', path.join(ARM_DATA, 'bicep-types.tar.xz'), '-C', types]);
    execFileSync(process.execPath, ['--import', 'tsx', 'scripts/generate-arm.ts', types, '--out', out], {
      cwd: PACKAGE_ROOT,
      stdio: 'pipe',
    });
    generated = filesIn(out);
  }, 300_000);

  it("reproduces Microsoft's published log of fluxConfigurations, 35 entries of 35", () => {
    const published = JSON.parse(readFileSync(path.join(ARM_DATA, 'flux-configurations.json'), 'utf8'));
    const { entries } = armChangelog(FLUX, JSON.parse(generated[providerFileName(FLUX)]), catalogue);
    // The page ends before the data does.
    const computed = entries
      .slice(-published.length)
      .map(({ apiVersion, added, removed, updated }) => ({ apiVersion, added, removed, updated }));
    expect(computed).toEqual(published);
    expect(
      computed.flatMap(({ added, removed, updated }) => [...added, ...removed, ...updated]),
    ).toHaveLength(35);
  });

  it('gives the committed facts, byte for byte', () => {
    const committed = filesIn(ARM_FOLDER);
    expect(
      Object.keys({ ...committed, ...generated }).filter((name) => committed[name] !== generated[name]),
    ).toEqual([]);
  });
});
