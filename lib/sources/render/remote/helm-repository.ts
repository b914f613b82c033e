import { FAILSAFE_SCHEMA, load } from 'js-yaml';
import { maskName } from '../../../model/masking/shapes';
import { asList, asObject, asText, isObject } from '../../../model/util/json';
import { decodeText } from '../../../model/util/read-text';
import { UserError } from '../../../model/util/user-error';
import { basicHeader, helmLogin } from './logins';
import type { Network } from './network';
import { fetchOciChart } from './oci';
import type { RemoteChart } from './remotes';
import { isExactVersion, newestOf, noneFits } from './versions';

/** The address of each archive, by the chart's name and version. */
type Index = Map<string, Map<string, string>>;

/** Credentials, whether stored or in its URL, go only to the repository's own host. */
async function getFrom(url: string, link: string, network: Network): Promise<Buffer> {
  const base = new URL(url);
  base.pathname = base.pathname.replace(/\/*$/, '/');
  if (!URL.canParse(link, base) || !/^https?:$/.test(new URL(link, base).protocol))
    throw new UserError('its index names an address that is not https, http or oci');
  const target = new URL(link, base);
  if (target.origin !== base.origin) return (await network.get(url, target.href)).bytes;
  Object.assign(target, { username: base.username, password: base.password });
  target.search ||= base.search;
  return (await network.get(url, target.href, basicHeader(await helmLogin(url)))).bytes;
}

function parseIndex(bytes: Buffer): Index {
  let entries: unknown;
  try {
    // Every version stays text, also 1.10.
    ({ entries } = asObject(load(decodeText(bytes), { schema: FAILSAFE_SCHEMA, json: true })));
  } catch {
    throw new UserError('its index.yaml does not parse');
  }
  if (!isObject(entries)) throw new UserError('its index.yaml lists no charts');
  const linksOf = (versions: unknown): [string, string][] =>
    asList(versions)
      .map(asObject)
      .map(({ version, urls }) => [asText(version) ?? '', asText(asList(urls)[0]) ?? '']);
  return new Map(Object.entries(entries).map(([name, versions]) => [name, new Map(linksOf(versions))]));
}

async function findChart({ url, name, version }: RemoteChart, network: Network): Promise<[string, string]> {
  const index = await network.shared(['index', url], async () =>
    parseIndex(await getFrom(url, 'index.yaml', network)),
  );
  const links = index.get(name);
  if (!links) throw new UserError(`it has no chart ${maskName(name)}`);
  const found = newestOf([...links.keys()], version);
  const link = links.get(found ?? '');
  if (!found || !link) throw noneFits(`version of ${maskName(name)}`, version);
  return [found, link];
}

/** A chart's archive. A version that has been published is taken never to change. */
export async function fetchChart(wanted: RemoteChart, network: Network): Promise<Buffer> {
  const { url, name, version } = wanted;
  if (url.startsWith('oci://')) return fetchOciChart(`${url.replace(/\/+$/, '')}/${name}`, wanted, network);
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
    throw new UserError(
      'only https, http and oci addresses are fetched (--repo URL=DIR names a folder of charts)',
    );
  const exact = version && isExactVersion(version) ? version : (await findChart(wanted, network))[0];
  return network.cache.bytes(['chart', url, name, exact], async () => {
    const [found, link] = await findChart({ url, name, version: exact }, network);
    const [, oci, tag = found] = /^(oci:\/\/[^/]+\/[^:@]+)(?:[:@](.+))?$/.exec(link) ?? [];
    const archive = await (oci ? fetchOciChart(oci, { version: tag }, network) : getFrom(url, link, network));
    // A proxy's page of sign-in must not be kept as the chart.
    if (archive[0] !== 0x1f) throw new UserError(`what came for ${maskName(name)} is no packaged chart`);
    return archive;
  });
}
