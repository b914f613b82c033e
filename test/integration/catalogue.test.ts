import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { buildCatalogue } from '../../lib/catalogue/builder/build';
import { readBundles } from '../../lib/catalogue/builder/read-bundles';
import { serializeCatalogue } from '../../lib/catalogue/builder/serialize';
import { CATALOGUE_FOLDER } from '../../lib/operators/aso/catalogue';
import { BUNDLES, hasReferenceData } from '../support/upstream';

it.skipIf(!hasReferenceData)('regenerating the catalogue changes nothing', { timeout: 600_000 }, () => {
  const generated = serializeCatalogue(buildCatalogue(readBundles(BUNDLES)));

  const committed = [
    'index.json',
    ...readdirSync(path.join(CATALOGUE_FOLDER, 'groups')).map((name) => `groups/${name}`),
  ];
  expect([...generated.keys()].sort()).toEqual(committed.sort());
  expect(
    committed.filter(
      (name) => readFileSync(path.join(CATALOGUE_FOLDER, name), 'utf8') !== generated.get(name),
    ),
  ).toEqual([]);
});
