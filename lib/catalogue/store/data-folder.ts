import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import envPaths from 'env-paths';
import * as z from 'zod';
import { parseRelease } from '../../model/release';
import { parseJson } from '../../model/util/json';
import { causeOf } from '../../model/util/read-text';
import { replaceFile } from '../../model/util/replace-file';
import { errorCode, UserError } from '../../model/util/user-error';
import { ADDED_RELEASE_FORMAT_VERSION, type AddedReleaseFile } from '../format';

const RELEASE_FILE = /^v\d.*\.json$/;

const versioned = z.object({ formatVersion: z.number() });
const envelope = z.object({
  release: z.string().refine((text) => parseRelease(text) === text),
  index: z.object({ releases: z.array(z.string()), kinds: z.array(z.unknown()) }),
  groups: z.record(z.string(), z.unknown()),
});

export function defaultDataFolder(): string {
  return envPaths('aso-ready', { suffix: '' }).data;
}

function releasesFolder(dataFolder: string): string {
  return path.join(dataFolder, 'catalogue', 'aso');
}

function readRelease(file: string): AddedReleaseFile {
  const content = parseJson(readFileSync(file, 'utf8'));
  const formatVersion = versioned.safeParse(content).data?.formatVersion;
  if (formatVersion !== undefined && formatVersion > ADDED_RELEASE_FORMAT_VERSION) {
    throw new UserError(
      `${file} was written by a newer aso-ready (format ${formatVersion}). Upgrade this one.`,
    );
  }
  if (formatVersion === undefined || !envelope.safeParse(content).success) {
    throw new UserError(`${file} is damaged. Remove it, and run catalogue add again.`);
  }
  return content as AddedReleaseFile;
}

function explained(error: unknown, action: string, folder: string): unknown {
  return errorCode(error)
    ? new UserError(`Cannot ${action} ${folder}: ${causeOf(error)}. --data-dir names another folder.`)
    : error;
}

export function readAddedReleases(dataFolder: string): AddedReleaseFile[] {
  const folder = releasesFolder(dataFolder);
  if (!existsSync(folder)) return [];
  try {
    return readdirSync(folder)
      .filter((name) => RELEASE_FILE.test(name))
      .map((name) => readRelease(path.join(folder, name)));
  } catch (error) {
    throw explained(error, 'read', folder);
  }
}

/** Returns the file's path. */
export async function saveAddedRelease(dataFolder: string, added: AddedReleaseFile): Promise<string> {
  const folder = releasesFolder(dataFolder);
  const file = path.join(folder, `${added.release}.json`);
  try {
    mkdirSync(folder, { recursive: true });
    // A run that is cut short must not leave half a release for the next one to read.
    await replaceFile(file, JSON.stringify(added));
    return file;
  } catch (error) {
    throw explained(error, 'write to', folder);
  }
}
