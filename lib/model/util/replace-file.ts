import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { chmod, chown, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { errorCode } from './user-error';

/**
 * Writes the whole text or nothing, through a link, and keeps the file's mode and owner. write-file-atomic takes a
 * short write for a whole one, and so cuts the file off when the disk fills.
 */
export async function replaceFile(file: string, text: string): Promise<void> {
  const old = existsSync(file) ? await stat(file) : null;
  const target = old ? await realpath(file) : file;
  const draft = `${target}.${randomUUID().slice(0, 8)}`;
  try {
    await writeFile(draft, text, { flag: 'wx', mode: old?.mode, flush: true });
    if (old) {
      await chown(draft, old.uid, old.gid).catch((error: unknown) => {
        // Only root may give a file away, and not every file system has owners.
        if (!['EPERM', 'EINVAL', 'ENOSYS', 'ENOTSUP'].includes(errorCode(error) ?? '')) throw error;
      });
      await chmod(draft, old.mode);
    }
    await rename(draft, target);
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  }
}
