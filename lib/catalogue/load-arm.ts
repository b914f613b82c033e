import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { PACKAGE_ROOT } from '../model/util/package-root';
import type { Catalogue } from './catalogue';
import { providerFileName, type ProviderFile } from './changelog/arm/format';
import { armChangelog } from './changelog/arm/log';
import type { ArmChangelog } from './changelog/types';

export const ARM_FOLDER = path.join(PACKAGE_ROOT, 'catalogue', 'arm');

/** Reads the file of one provider. Throws a UserError for a type without a log. */
export function loadArmChangelog(armType: string, catalogue: Catalogue): ArmChangelog {
  // Picked from the folder, so that a name from outside never becomes a path.
  const name = readdirSync(ARM_FOLDER).find((file) => file === providerFileName(armType));
  const facts =
    name === undefined
      ? undefined
      : (JSON.parse(readFileSync(path.join(ARM_FOLDER, name), 'utf8')) as ProviderFile);
  return armChangelog(armType, facts, catalogue);
}
