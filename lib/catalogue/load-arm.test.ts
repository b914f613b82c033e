import { describe, expect, it } from 'vitest';
import { catalogue } from '../../test/support/fixtures';
import { filesIn } from '../../test/support/scratch';
import { formatArmChangelog } from '../output/changelog/arm-markdown';
import { ARM_FORMAT_VERSION } from './changelog/arm/format';
import { armTypesOf } from './changelog/arm/log';
import { ARM_FOLDER, loadArmChangelog } from './load-arm';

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
