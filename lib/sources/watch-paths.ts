import { watch, type FSWatcher } from 'node:fs';
import path from 'node:path';
import { errorCode } from '../model/util/user-error';
import { KUSTOMIZATION_NAMES, PROSE_NAME, SKIPPED_FOLDERS } from './files/file-names';
import { isWithin, pathsDownTo, type OnPath } from './files/paths';

/** A save or a checkout is many events. */
export const QUIET_MS = 100;

/** These have a say in the folders below them. */
const RULES = [...KUSTOMIZATION_NAMES, '.gitignore', '.sourceignore'];
/** What editors keep beside a file that is open. */
const SCRATCH_NAME = /\.sw[a-p]x?$|~$|^\.?#|^4913$|^\.DS_Store$/;
/** The folder above tells when such a one appears or opens. */
const ABSENT = ['ENOENT', 'ENOTDIR', 'EACCES', 'ELOOP'];

interface Watched {
  watcher: FSWatcher;
  /** The entries that matter. If `isListed`, so does any that might be read. */
  names: Set<string>;
  isListed: boolean;
}

export interface PathWatcher {
  /** Call it before the path is read, so that no change falls between. */
  add: OnPath;
  /** Runs a reading. If that succeeds, the folders that it did not add are let go. */
  during: <Result>(read: () => Promise<Result>) => Promise<Result>;
  /** False where the system refused a watch, as at its limit of them. */
  isComplete: () => boolean;
  stop: () => void;
}

function mayBeRead(name: string): boolean {
  return !SKIPPED_FOLDERS.has(name) && !PROSE_NAME.test(name) && !SCRATCH_NAME.test(name);
}

/** Watches folders and not files, since editors and Git replace a file to save it. */
export function watchPaths(onChange: () => void): PathWatcher {
  const folders = new Map<string, Watched>();
  let used = new Set<string>();
  let isComplete = true;
  let isStopped = false;

  function release(isOver: (folder: string) => boolean): void {
    for (const [folder, { watcher }] of folders)
      if (isOver(folder) && folders.delete(folder)) watcher.close();
  }

  function onEvent(folder: string, event: string, name: string | null): void {
    const own = folders.get(folder);
    if (name !== null && !own?.names.has(name) && !(own?.isListed && mayBeRead(name))) return;
    const entry = path.join(folder, name ?? '');
    // A watch stays with a folder that is moved or deleted, and another may take its name.
    if (event === 'rename' && folders.has(entry)) release((other) => isWithin(entry, other));
    onChange();
  }

  function open(folder: string): Watched | undefined {
    used.add(folder);
    if (folders.has(folder) || isStopped) return folders.get(folder);
    try {
      const watcher = watch(folder, { persistent: false }, (event, name) => onEvent(folder, event, name));
      watcher.on('error', () => onEvent(folder, 'rename', null));
      folders.set(folder, { watcher, names: new Set(RULES), isListed: false });
    } catch (error) {
      isComplete &&= ABSENT.includes(errorCode(error) ?? '');
    }
    return folders.get(folder);
  }

  return {
    add(entry, isFolder) {
      for (const step of pathsDownTo(entry).slice(2))
        open(path.dirname(step))?.names.add(path.basename(step));
      const listed = open(isFolder ? entry : path.dirname(entry));
      if (listed) listed.isListed = true;
    },
    async during(read) {
      [used, isComplete] = [new Set(), true];
      const result = await read();
      release((folder) => !used.has(folder));
      return result;
    },
    isComplete: () => isComplete,
    stop() {
      isStopped = true;
      release(() => true);
    },
  };
}
