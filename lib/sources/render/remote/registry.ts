import { StatusError, type Answer } from '../../../catalogue/store/download';
import { asObject, asText, parseJson } from '../../../model/util/json';
import { isLoopback } from '../../../model/util/loopback';
import { UserError } from '../../../model/util/user-error';
import { basicHeader, registryLogin } from './logins';
import type { Network } from './network';

const OCI_URL = /^oci:\/\/([\w.-]+(?::\d+)?)\/(\w[\w.-]*(?:\/\w[\w.-]*)*)\/?$/;
const ACCEPT =
  'application/vnd.oci.image.manifest.v1+json, application/vnd.docker.distribution.manifest.v2+json, */*';

/** Gets a path of one OCI repository, such as `tags/list`. */
export type Registry = (route: string) => Promise<Answer>;

async function signIn(
  challenge: string,
  base: URL,
  url: string,
  network: Network,
): Promise<Record<string, string>> {
  const basic = basicHeader(await registryLogin(base.host, network.seconds));
  if (!/^bearer /i.test(challenge)) return basic;
  const { realm = '', ...asked } = Object.fromEntries(
    [...challenge.matchAll(/\b(realm|service|scope)="([^"]*)"/g)].map(([, key = '', value = '']) => [
      key,
      value,
    ]),
  );
  if (!URL.canParse(realm) || ![base.protocol, 'https:'].includes(new URL(realm).protocol))
    throw new UserError('it asks to sign in at an address that is not https');
  const service = new URL(realm);
  for (const [key, value] of Object.entries(asked)) service.searchParams.set(key, value);
  const answer = asObject(parseJson((await network.get(url, service.href, basic)).bytes.toString()));
  return { authorization: `Bearer ${asText(answer.token ?? answer.access_token)}` };
}

export function openRegistry(url: string, network: Network): Registry {
  const [, host, name] = OCI_URL.exec(url) ?? [];
  if (!host || !URL.canParse(`https://${host}`))
    throw new UserError('it is not written as oci://HOST/REPOSITORY');
  // As Docker does.
  const scheme = isLoopback(host.replace(/:\d+$/, '')) ? 'http' : 'https';
  const server = host.replace(/^(index\.)?docker\.io$/, 'registry-1.docker.io');
  const base = new URL(`${scheme}://${server}/v2/${name}/`);
  let login: Record<string, string> = {};

  async function ask(route: string): Promise<Answer> {
    const target = new URL(route, base);
    if (target.origin !== base.origin) throw new UserError('it names a page on another host');
    const get = (): Promise<Answer> => network.get(url, target.href, { accept: ACCEPT, ...login });
    try {
      return await get();
    } catch (error) {
      if (!(error instanceof StatusError) || error.status !== 401) throw error;
      login = await signIn(error.challenge, base, url, network);
      return get();
    }
  }
  return (route) =>
    ask(route).catch((error: unknown) => {
      if (!(error instanceof StatusError) || ![401, 403].includes(error.status)) throw error;
      throw new UserError(
        `${error.message} (sign in with az acr login, docker login or helm registry login)`,
      );
    });
}
