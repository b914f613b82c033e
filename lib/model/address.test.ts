import { expect, it } from 'vitest';
import { repositoryKey, shownAddress, shownPath } from './address';

it.each([
  ['git@github.com:acme/apps.git', 'ssh://github.com/acme/apps.git'],
  ['git::https://git.example.test/acme/apps/', 'https://git.example.test/acme/apps'],
  ['git.example.test:8443/acme/apps', 'https://git.example.test:8443/acme/apps'],
  ['https://cdn.example.test/apps@1.0/all.yaml', 'https://cdn.example.test/apps@1.0/all.yaml'],
  ['oci://registry.example.test/charts', 'oci://registry.example.test/charts'],
  ['http://charts/stable', 'http://charts/stable'],
  ['https://planted@git.example.test/a', 'https://git.example.test/a'],
  ['https://me:planted@git.example.test/a?token=planted#planted', 'https://git.example.test/a'],
  ['https://me:planted/planted@git.example.test/a', 'https://git.example.test/a'],
  ['https://me:planted@planted/planted@git.example.test/a', 'https://git.example.test/a'],
  ['https://git.example.test/a?token=planted@planted/planted', 'https://git.example.test/a'],
  ['https://git.example.test/a%3Ftoken%3Dplanted', 'https://git.example.test/a'],
  ['first.last:planted@git.example.test/a', 'https://git.example.test/a'],
  ['https://me:planted?planted@git.example.test/a', 'https://'],
  ['https://charts/a?token=planted@planted', 'https://'],
])('%s is shown as %s', (written, shown) => {
  expect(shownAddress(written)).toBe(shown);
});

it.each([
  ['../app@v1/system:auth.yaml', '../app@v1/system:auth.yaml'],
  ['host/base?token=planted', 'host/base…'],
  ['../me:planted/planted@host/base', '../…@host/base'],
  ['./planted@git.example.test/base', './…@git.example.test/base'],
])('the path %s is shown as %s', (written, shown) => {
  expect(shownPath(written)).toBe(shown);
});

const CLONE_FORMS = [
  [
    'https://github.com/acme/apps',
    'https://x-access-token:secret@github.com/Acme/Apps.git/',
    'git@github.com:acme/apps.git',
    'ssh://git@github.com/acme/apps',
    'ssh://git@ssh.github.com:443/acme/apps.git',
    'github.com/acme/apps',
  ],
  ['https://github.com/acme/apps-2'],
  ['https://gitlab.com/acme/apps'],
  [
    'https://acme@dev.azure.com/acme/My%20Project/_git/apps',
    'git@ssh.dev.azure.com:v3/acme/My%20Project/apps',
    'ssh://git@ssh.dev.azure.com/v3/acme/My Project/apps',
    'https://acme.visualstudio.com/DefaultCollection/My%20Project/_git/apps',
    'acme@vs-ssh.visualstudio.com:v3/acme/My%20Project/apps',
  ],
  ['https://dev.azure.com/acme/_git/apps', 'https://dev.azure.com/acme/apps/_git/apps'],
  ['https://git.example.test/scm/acme/apps.git', 'ssh://git@git.example.test:7999/acme/apps.git'],
  ['https://git.example.test:8443/acme/apps'],
  ['https://git.example.test/webhooks/one'],
  ['https://git.example.test/webhooks/two'],
];

it('all ways to clone a repository have one key, and no other repository has it', () => {
  const keys = CLONE_FORMS.map((forms) => [...new Set(forms.map(repositoryKey))]);
  for (const own of keys) expect(own).toEqual([own[0]]);
  expect(new Set(keys.flat()).size).toBe(CLONE_FORMS.length);
});
