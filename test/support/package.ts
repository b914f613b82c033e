import { execFile } from 'node:child_process';
import { chmodSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { PACKAGE_ROOT } from '../../lib/model/util/package-root';
import { scratchFolder } from './scratch';

/** Packs the present build and installs it outside the checkout, offline and with an empty cache. */
export async function installPackage() {
  const [folder, cache] = [scratchFolder({ 'package.json': '{}' }), scratchFolder()];
  const npm = (cwd: string, ...args: string[]) =>
    promisify(execFile)('npm', [...args, '--offline', '--cache', cache, '--loglevel', 'error'], { cwd });

  // Without scripts, so that it never builds again under the other tests' feet.
  await npm(PACKAGE_ROOT, 'pack', '--ignore-scripts', '--pack-destination', folder);
  const tarball = path.join(
    folder,
    readdirSync(folder).find((name) => name.endsWith('.tgz'))!,
  );
  await npm(folder, 'install', '--prefix', folder, '--no-audit', tarball);
  // So that another user can run it.
  chmodSync(folder, 0o755);

  const modules = path.join(folder, 'node_modules');
  return {
    folder,
    tarball,
    root: path.join(modules, 'aso-ready'),
    bin: path.join(modules, '.bin', 'aso-ready'),
  };
}
