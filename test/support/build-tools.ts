import path from 'node:path';
import { PACKAGE_ROOT } from '../../lib/model/util/package-root';
import { findExecutable, installFromConda } from './executables';
import { installToolRelease } from './tool-releases';

const PACKAGES = { kustomize: 'kustomize', helm: 'kubernetes-helm', flux: 'flux' };

/** Puts the program on the PATH, where the command looks for it. Undefined where it cannot be had. */
async function provide(name: keyof typeof PACKAGES) {
  const prefix = path.join(PACKAGE_ROOT, '.cache', name);
  const folder = path.join(prefix, 'bin');
  if (findExecutable(name)) return findExecutable(name);
  if (!findExecutable(name, [folder])) installFromConda(prefix, [PACKAGES[name]]);
  if (!findExecutable(name, [folder]) && name !== 'flux')
    await installToolRelease(name, folder).catch((error: Error) =>
      console.warn(
        `Cannot download ${name}: ${error.message}. The tests of builds fail until it is on the PATH.`,
      ),
    );
  process.env.PATH = [process.env.PATH, folder].join(path.delimiter);
  return findExecutable(name);
}

export const KUSTOMIZE = await provide('kustomize');
export const HELM = await provide('helm');
/** Only to compare with: the product never runs it. */
export const FLUX = await provide('flux');
