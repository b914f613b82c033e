import { hash } from 'node:crypto';
import { RE2JS } from 're2js';
import { asList, asObject, asText, parseJson } from '../../../model/util/json';
import { UserError } from '../../../model/util/user-error';
import { readTar } from '../tar';
import { FETCH_LIMITS } from './limits';
import type { Network } from './network';
import { openRegistry, type Registry } from './registry';
import type { OciSelectors, RemoteRepository } from './remotes';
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

function filterOf(pattern = ''): (tag: string) => boolean {
  try {
    const compiled = RE2JS.compile(pattern);
    return (tag) => compiled.matcher(tag).find();
  } catch {
    throw new UserError('its semverFilter is no regular expression');
  }
}

async function newestTag(
  url: string,
  range: string | undefined,
  { tagFilter }: OciSelectors,
  network: Network,
): Promise<string> {
  const tags = await network.shared(['tags', url], () => tagsOf(openRegistry(url, network)));
  const tag = newestOf(tags.filter(filterOf(tagFilter)), range);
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

/** The digest of the layer of that type. With no type, that of the chart, or else the first, as in Flux. */
async function layerOf(registry: Registry, reference: string, type: string | undefined): Promise<string> {
  const manifest = asObject(parseJson((await readChecked(registry, 'manifests', reference)).toString()));
  const layers = asList(manifest.layers).map(asObject);
  const typed = layers.find(({ mediaType }) => mediaType === (type ?? CHART_LAYER));
  const digest = asText((type ? typed : (typed ?? layers[0]))?.digest);
  if (digest && DIGEST.test(digest)) return digest;
  throw new UserError(type ? 'it has no layer that its layerSelector names' : 'it is no chart or artifact');
}

/** What to keep a layer by, and how to read it. Of what is fixed, nothing is asked until then. */
async function findLayer(
  { url, mediaType }: RemoteRepository,
  reference: string,
  isFixed: boolean,
  network: Network,
): Promise<[key: string[], read: () => Promise<Buffer>]> {
  const registry = openRegistry(url, network);
  const find = (): Promise<string> => layerOf(registry, reference, mediaType);
  const layer = isFixed ? undefined : await find();
  return [
    [url, layer ?? reference, mediaType ?? ''],
    async () => readChecked(registry, 'blobs', layer ?? (await find())),
  ];
}

/** The archive of the chart at `url`, which ends in its name. */
export async function fetchOciChart(
  url: string,
  { version = '*', ...selectors }: OciSelectors & { version?: string },
  network: Network,
): Promise<Buffer> {
  const isFixed = (own: string): boolean => DIGEST.test(own) || isExactVersion(own);
  const isNamed = isFixed(version) || (TAG.test(version) && !RANGE.test(version));
  const reference = isNamed ? version : await newestTag(url, version, selectors, network);
  const [key, read] = await findLayer({ ...selectors, url }, reference, isFixed(reference), network);
  return network.cache.bytes(['chart', ...key], read);
}

/** The folder that holds the files of an artifact. */
export async function fetchArtifact(wanted: RemoteRepository, network: Network): Promise<string> {
  const { url, ref, semver } = wanted;
  const reference = ref || (semver ? await newestTag(url, semver, wanted, network) : 'latest');
  const [key, read] = await findLayer(wanted, reference, DIGEST.test(reference), network);
  return network.cache.folder(['artifact', ...key], async (folder) =>
    writeTree({ files: readTar(await read(), FETCH_LIMITS.treeMegabytes) }, folder),
  );
}
