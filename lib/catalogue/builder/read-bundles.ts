import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { compareReleases, minorOf, parseRelease } from '../../model/release';
import { uniqueBy } from '../../model/util/collections';
import { UserError } from '../../model/util/user-error';
import { parseBundle } from './parse-bundle';

export interface Bundle {
  release: string;
  documents: unknown[];
}

const ASSET_NAME = /^azureserviceoperator_customresourcedefinitions_(.+)\.yaml(?:\.gz)?$/;

export function readBundleFile(file: string): unknown[] {
  return parseBundle(readFileSync(file), file);
}

/** Upstream's CRD assets in a folder, oldest first, and one at a time because each is tens of megabytes. */
export function* readBundles(folder: string): Generator<Bundle> {
  const assets = readdirSync(folder)
    .sort()
    .flatMap((name) => {
      const release = parseRelease(ASSET_NAME.exec(name)?.[1] ?? '');
      // A patch release uses its minor's schemas.
      return release && release === minorOf(release) ? [{ release, file: path.join(folder, name) }] : [];
    })
    .sort((left, right) => compareReleases(left.release, right.release));
  if (assets.length === 0) {
    throw new UserError(
      `${folder} holds no azureserviceoperator_customresourcedefinitions_<release>.yaml[.gz]`,
    );
  }
  for (const { release, file } of uniqueBy(assets, (asset) => asset.release)) {
    yield { release, documents: readBundleFile(file) };
  }
}
