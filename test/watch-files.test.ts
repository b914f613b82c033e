import { mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { admitEveryone } from '../lib/server/access';
import { openStore } from '../lib/server/store';
import { openSources } from '../lib/sources';
import type { ManifestsRequest } from '../lib/sources/manifests';
import './support/build-tools';
import { operators, resourceGroup } from './support/fixtures';
import { chartFiles, git, repositoryOf } from './support/gitops';
import { folderOf, yaml } from './support/repository';
import { apiThrough } from './support/views';
import { until } from './support/watching';

async function serve(folder: string, inside = '', more: Partial<ManifestsRequest> = {}) {
  const onProgress = vi.fn();
  const request = { paths: [path.join(folder, inside)], standardInput: process.stdin, onProgress, ...more };
  const store = await openStore(
    await openSources({ type: 'manifests', ...request }, operators),
    {},
    operators,
  );
  onTestFinished(store.stop);
  const shown = () =>
    store.now().states.map(({ inventory, freshness }) => {
      const names = inventory.resources.map(({ name }) => name);
      return [inventory.name, freshness.state, ...names].join(' ');
    });
  /** As an editor does. */
  function save(name: string, content: object) {
    const file = path.join(folder, name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(`${file}~`, yaml(content));
    renameSync(`${file}~`, file);
  }
  const untilShown = (...lines: string[]) => until(() => expect(shown()).toEqual(lines));
  return { store, builds: onProgress, save, untilShown, ...apiThrough(admitEveryone(store)) };
}

it('follows files that are saved, added and deleted, and a folder that goes and comes back', async () => {
  const folder = folderOf({ 'app/a.yaml': resourceGroup('a') });
  const { save, untilShown } = await serve(folder, 'app');
  for (const name of ['b', 'c']) {
    save('app/a.yaml', resourceGroup(name));
    await untilShown(`manifests live ${name}`);
  }
  save('app/new/deep/d.yaml', resourceGroup('d'));
  await untilShown('manifests live c d');
  rmSync(path.join(folder, 'app/a.yaml'));
  await untilShown('manifests live d');
  rmSync(path.join(folder, 'app'), { recursive: true });
  await untilShown('manifests stale d');
  for (const name of ['e', 'f']) {
    save('app/new/deep/d.yaml', resourceGroup(name));
    await untilShown(`manifests live ${name}`);
  }
});

it('follows a link that is pointed at another checkout', async () => {
  const folder = folderOf({ 'one/a.yaml': resourceGroup('one'), 'two/a.yaml': resourceGroup('two') });
  symlinkSync('one', path.join(folder, 'current'));
  const { untilShown } = await serve(folder, 'current');
  symlinkSync('two', path.join(folder, 'next'));
  renameSync(path.join(folder, 'next'), path.join(folder, 'current'));
  await untilShown('manifests live two');
});

it('builds only what a saved base outside the path touches, and follows a checkout', async () => {
  const folder = repositoryOf({
    'bases/db/kustomization.yaml': { resources: ['group.yaml'] },
    'bases/db/group.yaml': resourceGroup('db'),
    'envs/dev/kustomization.yaml': { resources: ['group.yaml'] },
    'envs/dev/group.yaml': resourceGroup('dev'),
    'envs/prod/kustomization.yaml': { resources: ['../../bases/db', '../../later/cache'] },
  });
  git(folder, 'add', '.');
  git(folder, 'commit', '-qm', 'First');
  const { store, builds, save, untilShown } = await serve(folder, 'envs');
  const [dev] = store.now().inventories;
  builds.mockClear();
  save('bases/db/group.yaml', resourceGroup('sql'));
  await untilShown('envs/dev live dev', 'envs/prod live sql');
  expect(builds).toHaveBeenCalledOnce();
  expect(store.now().inventories[0]).toBe(dev);

  git(folder, 'checkout', '-qb', 'other');
  save('later/cache/group.yaml', resourceGroup('cache'));
  save('later/cache/kustomization.yaml', { resources: ['group.yaml'] });
  await untilShown('envs/dev live dev', 'envs/prod live cache sql');
  git(folder, 'rm', '-qr', 'envs/dev');
  git(folder, 'add', '.');
  git(folder, 'commit', '-qm', 'Second');
  await untilShown('envs/prod live cache sql');
  git(folder, 'checkout', '-q', 'main');
  await untilShown('envs/dev live dev', 'envs/prod live db');
});

it('follows a checkout that stands for a remote base', async () => {
  const url = 'https://git.example.test/platform/bases.git';
  const folder = folderOf({
    'app/kustomization.yaml': { resources: [`${url}//db`] },
    'bases/db/kustomization.yaml': { resources: ['group.yaml'] },
    'bases/db/group.yaml': resourceGroup('db'),
  });
  const checkouts = [{ url, folder: path.join(folder, 'bases') }];
  const { save, untilShown } = await serve(folder, 'app', {
    access: { checkouts, dataFolder: folderOf({}) },
  });
  save('bases/db/group.yaml', resourceGroup('sql'));
  await untilShown('manifests live sql');
});

it('makes no revision of a reading that finds the same', async () => {
  const { get } = await serve(folderOf({ 'a.yaml': resourceGroup('a') }));
  expect((await get('summary?refresh=true')).revision).toBe((await get('summary?refresh=true')).revision);
});

it.each([
  ['"resources.azure.com/v1api20200601"', 'incomplete'],
  ['(print "resources.azure.com/" "v1api20200601")', 'incomplete'],
  ['"apps/v1"', 'ready'],
])('under another target, a chart that asks for the API %s is %s', async (api, verdict) => {
  const template = `{{ if .Capabilities.APIVersions.Has ${api} }}\n${yaml(resourceGroup('a'))}{{ end }}\n`;
  const { get } = await serve(repositoryOf(chartFiles('app', { 'group.yaml': template })));
  expect(await get('summary')).toMatchObject({ verdict: 'ready', counts: { resources: 1 } });
  expect((await get('summary?target=2.18')).verdict).toBe(verdict);
});
