import { createRequire } from 'node:module';
import path from 'node:path';

/** Resolved by the package's own name, so it is right both in the source tree and in the bundle. */
export const PACKAGE_ROOT = path.dirname(createRequire(import.meta.url).resolve('aso-ready/package.json'));
