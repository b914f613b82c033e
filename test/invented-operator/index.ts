import path from 'node:path';
import { buildCatalogue } from '../../lib/catalogue/builder/build';
import { readBundleFile } from '../../lib/catalogue/builder/read-bundles';
import { createCatalogue } from '../../lib/catalogue/catalogue';
import type { Io } from '../../lib/cli/io';
import { loadOperators } from '../../lib/cli/operators';
import { defineOperator } from '../../lib/operators/operator';

export const BUNDLES = ['v1.0.0', 'v1.1.0'].map((release) => ({
  release,
  documents: readBundleFile(path.join(import.meta.dirname, `${release}.yaml`)),
}));

const { index, groups } = buildCatalogue(BUNDLES);

/** An operator that is nothing but two bundles of CRDs. */
export const garden = defineOperator(
  createCatalogue({ name: 'garden', title: 'Garden', index, readGroup: (group) => groups.get(group)! }),
);

export const withGarden: Io['loadOperators'] = (added) => [...loadOperators(added), garden];
