import { hash } from 'node:crypto';
import * as fs from 'node:fs';
import path from 'node:path';
import { onExit } from 'signal-exit';
import { once } from '../../../model/util/collections';
import { causeOf } from '../../../model/util/read-text';
import { errorCode, UserError } from '../../../model/util/user-error';

const KEPT_MS = 30 * 24 * 3600 * 1000;

/** It holds only what cannot change, so an entry is never written twice. Keys may hold tokens, and are hashed. */
export interface Cache {
  /** The real path of an entry's folder, which `fill` writes if there is none. */
  folder: (key: string[], fill: (folder: string) => Promise<void>) => Promise<string>;
  bytes: (key: string[], read: () => Promise<Buffer>) => Promise<Buffer>;
  /** Lends a folder, which is removed afterwards. */
  scratch: <Result>(use: (folder: string) => Promise<Result>) => Promise<Result>;
}

function remove(entry: string): void {
  fs.rmSync(entry, { recursive: true, force: true, maxRetries: 3 });
}

function prune(root: string): void {
  for (const name of fs.readdirSync(root)) {
    const [entry, aside] = [path.join(root, name), path.join(root, `old-${process.pid}`)];
    const stats = fs.statSync(entry, { throwIfNoEntry: false });
    if (!stats?.isDirectory() || Date.now() - stats.mtimeMs < KEPT_MS) continue;
    try {
      // No other run may find half of it.
      fs.renameSync(entry, aside);
      remove(aside);
    } catch (error) {
      if (errorCode(error) !== 'ENOENT') throw error;
    }
  }
}

export function openCache(dataFolder: string): Cache {
  const written = path.join(dataFolder, 'sources');
  const open = once(() => {
    fs.mkdirSync(dataFolder, { recursive: true });
    fs.mkdirSync(written, { recursive: true, mode: 0o700 });
    // In CI the data folder often lies in the checkout, where it must be neither checked nor committed.
    fs.writeFileSync(path.join(written, '.gitignore'), '*\n');
    prune(written);
    return fs.realpathSync.native(written);
  });

  async function explained<Result>(step: (root: string) => Promise<Result>): Promise<Result> {
    try {
      return await step(open());
    } catch (error) {
      if (!errorCode(error)) throw error;
      throw new UserError(
        `it cannot be kept in ${written}: ${causeOf(error)} (--data-dir names another folder)`,
      );
    }
  }

  const scratch: Cache['scratch'] = (use) =>
    explained(async (root) => {
      const draft = fs.mkdtempSync(path.join(root, 'draft-'));
      const forget = onExit(() => remove(draft));
      try {
        return await use(draft);
      } finally {
        forget();
        remove(draft);
      }
    });

  const folder: Cache['folder'] = (key, fill) =>
    explained(async (root) => {
      const entry = path.join(root, hash('sha256', JSON.stringify(key)).slice(0, 32));
      if (!fs.existsSync(entry))
        await scratch(async (draft) => {
          await fill(draft);
          // Another run may have been quicker, with the same content.
          await fs.promises.rename(draft, entry).catch((error: unknown) => {
            if (!fs.existsSync(entry)) throw error;
          });
        });
      fs.utimesSync(entry, new Date(), new Date());
      return entry;
    });

  const bytes: Cache['bytes'] = (key, read) =>
    explained(async () => {
      const entry = await folder(key, async (draft) =>
        fs.writeFileSync(path.join(draft, 'content'), await read()),
      );
      return fs.readFileSync(path.join(entry, 'content'));
    });
  return { folder, bytes, scratch };
}
