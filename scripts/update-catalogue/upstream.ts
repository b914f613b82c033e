import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { z } from 'zod';
import { MAX_BUNDLE_MEGABYTES } from '../../lib/catalogue/builder/parse-bundle';
import { download, downloadAnswer } from '../../lib/catalogue/store/download';
import { compareReleases } from '../../lib/model/release';
import { crdAssetUrl } from '../../lib/operators/aso/keys';

const STABLE = /^v2\.\d+\.\d+$/;
const LIST_MEGABYTES = 64;

const listSchema = z.array(
  z.object({
    tag_name: z.string(),
    draft: z.boolean(),
    prerelease: z.boolean(),
    published_at: z.iso.datetime().nullable(),
    assets: z.array(z.object({ name: z.string() })),
  }),
);

export interface Published {
  release: string;
  date: string;
}

/** Upstream's latest stable releases, oldest first. One whose CRDs are not attached yet is left for the next run. */
export async function publishedReleases(): Promise<Published[]> {
  const { GITHUB_API_URL: api = 'https://api.github.com', GITHUB_TOKEN: token } = process.env;
  const url = `${api}/repos/Azure/azure-service-operator/releases?per_page=100`;
  const { bytes } = await downloadAnswer(
    url,
    LIST_MEGABYTES,
    undefined,
    token ? { authorization: `Bearer ${token}` } : {},
  ).catch((error: Error) => Promise.reject(new Error(`Cannot list ASO's releases: ${error.message}`)));
  return listSchema
    .parse(JSON.parse(bytes.toString()))
    .flatMap(({ tag_name: release, draft, prerelease, published_at: time, assets }) => {
      const hasCrds = assets.some(({ name }) => name === path.basename(crdAssetUrl(release)));
      const isOut = STABLE.test(release) && !draft && !prerelease && hasCrds;
      return isOut && time ? [{ release, date: time.slice(0, 10) }] : [];
    })
    .sort((left, right) => compareReleases(left.release, right.release));
}

export async function downloadBundles(releases: string[], folder: string): Promise<void> {
  for (const release of releases) {
    const url = crdAssetUrl(release, process.env.ASO_READY_RELEASES_URL);
    const bytes = await download(url, MAX_BUNDLE_MEGABYTES).catch((error: Error) =>
      Promise.reject(new Error(`Cannot download the CRDs of ${release}: ${error.message}`)),
    );
    writeFileSync(path.join(folder, `${path.basename(url)}.gz`), gzipSync(bytes, { level: 1 }));
  }
}
