import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { KUSTOMIZE } from '../../../../test/support/build-tools';
import { command } from '../../../../test/support/command';
import { folderOf } from '../../../../test/support/repository';
import { repositoryKey } from '../../../model/address';
import { isRemote, parseRemoteBase } from './remote-base';

/** Stands in for Git: it notes what it is asked to fetch, and reaches no host. */
const GIT = '#!/bin/sh\n[ "$1" = fetch ] && echo "$3 $4" >"$ASKED"\nexit 0\n';

function fetchedByKustomize(entry: string) {
  const folder = folderOf({ 'bin/git': GIT, 'top/kustomization.yaml': { resources: [entry] } });
  const [bin, asked] = [path.join(folder, 'bin'), path.join(folder, 'asked')];
  chmodSync(path.join(bin, 'git'), 0o755);
  const env = { PATH: bin, ASKED: asked } as Partial<NodeJS.ProcessEnv> as NodeJS.ProcessEnv;
  const { stderr } = spawnSync(KUSTOMIZE!, ['build', path.join(folder, 'top')], { env, encoding: 'utf8' });
  if (!existsSync(asked)) return null;
  const [url, ref] = readFileSync(asked, 'utf8').trim().split(' ');
  // It names the first folder of the path, which the empty clone lacks.
  const [, inner = ''] = /lstat \S*kustomize-\d+\/([^:]+)/.exec(stderr) ?? [];
  return { key: repositoryKey(url), ref, path: inner };
}

it
  .skipIf(!KUSTOMIZE)
  .each([
    'github.com/acme/apps',
    'GitHub.com/acme/apps/base?ref=v1',
    'github.com:acme/apps/base',
    'git::github.com/acme/apps//base?version=v2',
    'git@github.com:acme/apps.git/base?ref=release/1&version=v2',
    'git@github.com/acme/apps/base',
    'git::git@git.example.test:acme/apps/base?ref=&version=v2',
    'me@git.example.test:apps.git',
    'me@git.example.test:/srv/acme/apps.git//base',
    'GIT::ssh://git@git.example.test/acme/apps/',
    'ssh://git@git.example.test:2222/acme/apps/base?ref=v1&timeout=90&submodules=false',
    'ssh://git@git.example.test/group/team/apps.git/base',
    'ssh://git@git.example.test/group/team/apps//base',
    'ssh://git@git.example.test/acme.git/apps//base',
    'ssh://git@git.example.test/acme/project/_git/apps/base',
    'ssh://git@git.example.test/acme/project/_git/apps//base',
    'git@ssh.dev.azure.com:v3/acme/project/apps//base?ref=main',
    'file:///absent/acme/apps//base',
    'git.example.test/acme/apps/base',
    'apps@v1/base',
    'rbac/system:auth.yaml',
    '../base',
  ])('%s names what the real Kustomize fetches', (entry) => {
  const base = isRemote(entry) ? parseRemoteBase(entry) : null;
  expect(base && { key: repositoryKey(base.url), ref: base.ref ?? 'HEAD', path: base.path }).toEqual(
    fetchedByKustomize(entry),
  );
});

it.each([
  ['https://github.com/acme/apps/config/base?ref=v1', 'https://github.com/acme/apps', 'config/base'],
  ['https://git.example.test/acme/apps.git//all.yaml', 'https://git.example.test/acme/apps.git', 'all.yaml'],
  ['https://dev.azure.com/acme/infra/_git/apps/a/b', 'https://dev.azure.com/acme/infra/_git/apps', 'a/b'],
  ['git@git.example.test:acme/apps/base', 'git@git.example.test:acme/apps', 'base'],
  ['github.com:acme/apps', 'https://github.com/acme/apps', ''],
])('%s is cloned from %s', (entry, url, inner) => {
  expect(parseRemoteBase(entry)).toMatchObject({ url, path: inner });
});

it.each([
  'https://raw.githubusercontent.com/acme/apps/v1/all.yaml',
  'https://git.example.test/api/v4/projects/1/repository/files/all.yaml/raw?ref=main',
  'https://files.example.test/install/latest?namespace=kafka',
  'https://files.example.test/install',
])('%s is a file', (entry) => {
  expect(parseRemoteBase(entry)).toBeNull();
});

it.each([
  ['git.example.test/platform/base?ref=v1&token=planted', 'a Kustomize base'],
  ['planted@git.example.test/platform/base', 'a Kustomize base'],
  ['user:planted@git.example.test/platform/base', 'a Kustomize base'],
  ['git.example.test/base%3Ftoken%3Dplanted', 'a Kustomize base'],
  ['git.example.test/base#planted', 'a Kustomize base'],
  ['user:planted@host/base', 'does not exist'],
  ['host/base?token=planted', 'does not exist'],
  ['../../../base?token=planted', 'leads out'],
  ['planted', 'does not exist'],
  ['Zq8+planted/x0Y+planted', 'does not exist'],
  ['/Zq8planted+x0Y', 'leads out'],
  ['planted'.repeat(50), 'cannot be read'],
  [`host/base?token=${'planted'.repeat(50)}`, 'does not exist'],
])('the token of %s is in no report or snapshot', async (entry, said) => {
  const files = {
    patches: [{ path: entry }],
    configMapGenerator: [{ name: 'a', envs: [entry], files: [`key=${entry}`] }],
  };
  const folder = folderOf({
    'kustomization.yaml': { resources: [entry], components: [entry], transformers: [entry], ...files },
  });
  for (const args of [['check'], ['check', '-o', 'json'], ['snapshot']]) {
    const { stdout, stderr } = await command([...args, folder]);
    expect(stdout.replace(/\s+/g, ' ')).toContain(said);
    expect(stdout + stderr).not.toContain('planted');
  }
});
