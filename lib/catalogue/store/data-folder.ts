import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import envPaths from 'env-paths';
import { z } from 'zod';
import { parseJson } from '../../shared/json';
import { causeOf } from '../../shared/read-text';
import { errorCode, UserError } from '../../shared/user-error';
import { ADDED_RELEASE_FORMAT_VERSION, type AddedReleaseFile } from '../format';
import { parseRelease } from '../release';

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

function explained<Result>(action: string, folder: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw errorCode(error)
      ? new UserError(`Cannot ${action} ${folder}: ${causeOf(error)}. --data-dir names another folder.`)
      : error;
  }
}

export function readAddedReleases(dataFolder: string): AddedReleaseFile[] {
  const folder = releasesFolder(dataFolder);
  if (!existsSync(folder)) return [];
  return explained('read', folder, () =>
    readdirSync(folder)
      .filter((name) => RELEASE_FILE.test(name))
      .map((name) => readRelease(path.join(folder, name))),
  );
}

/** Returns the file's path. */
export async function saveAddedRelease(dataFolder: string, added: AddedReleaseFile): Promise<string> {
  const { default: writeAtomically } = await import('write-file-atomic');
  const folder = releasesFolder(dataFolder);
  const file = path.join(folder, `${added.release}.json`);
  explained('write to', folder, () => {
    mkdirSync(folder, { recursive: true });
    // A run that is cut short must not leave half a release for the next one to read.
    writeAtomically.sync(file, JSON.stringify(added));
  });
  return file;
}
