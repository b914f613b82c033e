import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { catalogue } from '../../test/support/fixtures';
import { scratchFolder } from '../../test/support/scratch';
import { ARM_DATA, hasArmData } from '../../test/support/upstream';
import { PACKAGE_ROOT } from '../model/util/package-root';
import { formatArmChangelog } from '../output/changelog/arm-markdown';
import { ARM_FORMAT_VERSION, providerFileName } from './changelog/arm/format';
import { armChangelog, armTypesOf } from './changelog/arm/log';
import { ARM_FOLDER, loadArmChangelog } from './load-arm';

const FLUX = 'Microsoft.KubernetesConfiguration/fluxConfigurations';

function filesIn(folder: string) {
  return Object.fromEntries(
    readdirSync(folder).map((name) => [name, readFileSync(path.join(folder, name), 'utf8')]),
  );
}

describe('the committed ARM facts', () => {
  it("are at most 5 MB, with a format version and without upstream's prose", () => {
    const texts = Object.values(filesIn(ARM_FOLDER));
    expect(Buffer.byteLength(texts.join(''))).toBeLessThanOrEqual(5_000_000);
    expect(texts.filter((text) => JSON.parse(text).formatVersion !== ARM_FORMAT_VERSION)).toEqual([]);
    expect(texts.filter((text) => text.includes('"description":'))).toEqual([]);
  });

  it("hold a log for every ARM type of the catalogue, which accounts for each of ASO's versions", () => {
    for (const { armType, versions } of catalogue.kinds) {
      if (armType === null) continue;
      const log = loadArmChangelog(armType, catalogue);
      const offered = [...log.entries, ...log.untracked].flatMap(({ asoVersions }) => asoVersions);
      const written = [...versions.keys()].filter((name) => !name.endsWith('storage'));
      expect(offered.map(({ version }) => version).sort()).toEqual(written.sort());
      expect(formatArmChangelog(log)).toMatch(/Oldest version tracked in change log\.\n$/);
    }
    expect(armTypesOf(catalogue).length).toBeGreaterThanOrEqual(279);
  });

  it.each(['Microsoft.Storage/newThings', 'Microsoft.New/things', '../aso/index'])(
    'say that %s has no log',
    (name) => {
      expect(() => loadArmChangelog(name, catalogue)).toThrow(`There is no log for ${name}`);
    },
  );
});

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
