import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { load } from 'js-yaml';
import { asList, asObject, asText, parseJson, type JsonObject } from '../../../model/util/json';
import { readNamedFile } from '../../../model/util/read-text';
import { UserError } from '../../../model/util/user-error';
import { repositoryKey } from '../../../model/address';
import { runProgram } from './program';

const MAX_MEGABYTES = 10;
/** The user that Azure Container Registry expects beside a refresh token. */
const TOKEN_USER = '00000000-0000-0000-0000-000000000000';

export interface Login {
  username: string;
  password: string;
}

function helmFile(variable: string, name: string): string {
  const { HELM_CONFIG_HOME, XDG_CONFIG_HOME, APPDATA } = process.env;
  const usual = path.join(homedir(), process.platform === 'darwin' ? 'Library/Preferences' : '.config');
  const home = HELM_CONFIG_HOME || path.join(XDG_CONFIG_HOME || APPDATA || usual, 'helm');
  return process.env[variable] || path.join(home, name);
}

async function settingsIn(file: string): Promise<JsonObject> {
  if (!existsSync(file)) return {};
  const text = await readNamedFile(file, 'the logins in', MAX_MEGABYTES);
  try {
    return asObject(load(text));
  } catch {
    throw new UserError(`${file} does not parse`);
  }
}

/** What `helm repo add` has stored for that very repository. */
export async function helmLogin(url: string): Promise<Login | undefined> {
  const { repositories } = await settingsIn(helmFile('HELM_REPOSITORY_CONFIG', 'repositories.yaml'));
  const isSame = (own: string): boolean =>
    repositoryKey(own) === repositoryKey(url) && own.startsWith('https:') === url.startsWith('https:');
  const { username, password } = asObject(
    asList(repositories).find((own) => asObject(own).password && isSame(String(asObject(own).url))),
  );
  return typeof password === 'string' ? { username: String(username), password } : undefined;
}

async function loginIn(file: string, server: string, seconds: number): Promise<Login | undefined> {
  const { auths, credHelpers, credsStore } = await settingsIn(file);
  const helper = asText(asObject(credHelpers)[server]) || asText(credsStore);
  if (helper) {
    const { isOk, stdout } = await runProgram(`docker-credential-${helper}`, ['get'], {
      seconds,
      input: server,
    });
    const { Username, Secret } = asObject(isOk && parseJson(stdout.toString()));
    const username = Username === '<token>' ? TOKEN_USER : String(Username);
    if (Secret && typeof Secret === 'string') return { username, password: Secret };
  }
  const { auth, identitytoken } = asObject(asObject(auths)[server] ?? asObject(auths)[`https://${server}`]);
  const [username = '', ...rest] = Buffer.from(asText(auth) ?? '', 'base64')
    .toString()
    .split(':');
  const password = asText(identitytoken) || rest.join(':');
  return password ? { username: username || TOKEN_USER, password } : undefined;
}

/** What `helm registry login`, `docker login` or `az acr login` has stored for that host. */
export async function registryLogin(host: string, seconds: number): Promise<Login | undefined> {
  const server = host === 'registry-1.docker.io' ? 'https://index.docker.io/v1/' : host;
  const docker = path.join(process.env.DOCKER_CONFIG || path.join(homedir(), '.docker'), 'config.json');
  return (
    (await loginIn(helmFile('HELM_REGISTRY_CONFIG', 'registry/config.json'), server, seconds)) ??
    loginIn(docker, server, seconds)
  );
}

export function basicHeader(login: Login | undefined): Record<string, string> {
  if (!login) return {};
  return { authorization: `Basic ${Buffer.from(`${login.username}:${login.password}`).toString('base64')}` };
}
