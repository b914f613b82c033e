import { hash } from 'node:crypto';
import { asList, asObject, asText, parseJson } from '../../../model/util/json';
import { UserError } from '../../../model/util/user-error';
import { readTar } from '../tar';
import { FETCH_LIMITS } from './limits';
import type { Network } from './network';
import { openRegistry, type Registry } from './registry';
import type { RemoteRepository } from './remotes';
import { writeTree } from './tree';
import { isExactVersion, newestOf, noneFits } from './versions';

const DIGEST = /^sha256:[\da-f]{64}$/;
const TAG = /^\w[\w.+-]{0,127}$/;
/** As `1.2` and `1.x` are, though a tag could be spelt so too. */
const RANGE = /^v?\d+(?:\.(?:\d+|x)){0,2}$/i;
const CHART_LAYER = 'application/vnd.cncf.helm.chart.content.v1.tar+gzip';
const MAX_PAGES = 100;

async function tagsOf(registry: Registry): Promise<string[]> {
  let tags: string[] = [];
  let route: string | undefined = 'tags/list?n=1000';
  for (let page = 0; route; page += 1) {
    if (page === MAX_PAGES) throw new UserError(`it has more than ${MAX_PAGES} pages of tags`);
    const { bytes, headers } = await registry(route);
    tags = tags.concat(asList(asObject(parseJson(bytes.toString())).tags).map(String));
    route = /<([^>]+)>;\s*rel="?next/.exec(String(headers.link))?.[1];
  }
  // A tag cannot hold a plus sign.
  return tags.map((tag) => tag.replace('_', '+'));
}

async function newestTag(url: string, range: string | undefined, network: Network): Promise<string> {
  const tags = await network.shared(['tags', url], () => tagsOf(openRegistry(url, network)));
  const tag = newestOf(tags, range);
  if (tag) return tag;
  throw noneFits('tag', range);
}

async function readChecked(registry: Registry, kind: string, reference: string): Promise<Buffer> {
  if (!DIGEST.test(reference) && !TAG.test(reference)) throw new UserError('its tag or digest is not valid');
  const { bytes } = await registry(`${kind}/${reference.replace('+', '_')}`);
  if (DIGEST.test(reference) && reference !== `sha256:${hash('sha256', bytes)}`)
    throw new UserError('what came does not match its digest');
  return bytes;
}

/** The digest of the chart's layer, or else of the first, which is the one that Flux takes. */
async function layerOf(registry: Registry, reference: string): Promise<string> {
  const manifest = asObject(parseJson((await readChecked(registry, 'manifests', reference)).toString()));
  const layers = asList(manifest.layers).map(asObject);
  const digest = asText((layers.find(({ mediaType }) => mediaType === CHART_LAYER) ?? layers[0])?.digest);
  if (digest && DIGEST.test(digest)) return digest;
  throw new UserError('it is no chart or artifact');
}

/** The archive of the chart at `url`, which ends in its name. */
export async function fetchOciChart(
  url: string,
  version: string | undefined,
  network: Network,
): Promise<Buffer> {
  const registry = openRegistry(url, network);
  const isNamed =
    version &&
    (DIGEST.test(version) || isExactVersion(version) || (TAG.test(version) && !RANGE.test(version)));
  const reference = isNamed ? version : await newestTag(url, version, network);
  const isFixed = DIGEST.test(reference) || isExactVersion(reference);
  const layer = isFixed ? undefined : await layerOf(registry, reference);
  return network.cache.bytes(['chart', url, layer ?? reference], async () =>
    readChecked(registry, 'blobs', layer ?? (await layerOf(registry, reference))),
  );
}

/** The folder that holds the files of an artifact. */
export async function fetchArtifact(
  { url, ref, semver }: RemoteRepository,
  network: Network,
): Promise<string> {
  const registry = openRegistry(url, network);
  const reference = ref || (semver ? await newestTag(url, semver, network) : 'latest');
  const layer = DIGEST.test(reference) ? undefined : await layerOf(registry, reference);
  return network.cache.folder(['artifact', url, layer ?? reference], async (folder) => {
    const archive = await readChecked(registry, 'blobs', layer ?? (await layerOf(registry, reference)));
    writeTree({ files: readTar(archive, FETCH_LIMITS.treeMegabytes) }, folder);
  });
}
