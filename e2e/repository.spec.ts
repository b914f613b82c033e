import { rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '@playwright/test';
import { managedCluster, operatorDeployment, resourceGroup } from '../test/support/fixtures';
import { chartFiles, fluxKustomization, fluxSource, helmRelease, repositoryOf } from '../test/support/gitops';
import { yaml } from '../test/support/repository';
import { violationsOn } from './support/axe';
import { panelOf, rowOf, serveDashboard, verdictOf } from './support/dashboard';

const CHARTS = 'https://charts.example.test';

function cluster(name: string, release: string) {
  const image = `mcr.microsoft.com/k8s/azureserviceoperator:${release}`;
  return {
    [`clusters/${name}/flux-system/gotk-sync.yaml`]: fluxKustomization('flux-system', `./clusters/${name}`),
    [`clusters/${name}/aso.yaml`]: operatorDeployment('azureserviceoperator-system', image),
    [`clusters/${name}/apps.yaml`]: fluxKustomization('apps', `./apps/${name}`),
  };
}

function overlay(version: string) {
  const { apiVersion, kind, metadata } = helmRelease('aks', '');
  return { apiVersion, kind, metadata, spec: { values: { version } } };
}

let folder: string;
const save = (name: string, content: object) => writeFileSync(path.join(folder, name), yaml(content));

const dashboard = serveDashboard(() => {
  const template = yaml(managedCluster('VERSION')).replace('VERSION', '{{ .Values.version }}');
  folder = repositoryOf({
    ...cluster('dev', 'v2.19.0'),
    ...cluster('prod', 'v2.16.0'),
    ...chartFiles('charts/aks', { 'cluster.yaml': template }, { version: 'v1api20240901' }),
    'apps/base/kustomization.yaml': { resources: ['group.yaml', 'aks.yaml', 'redis.yaml'] },
    'apps/base/group.yaml': resourceGroup(),
    'apps/base/aks.yaml': helmRelease('aks', './charts/aks'),
    'apps/base/redis.yaml': [
      fluxSource('HelmRepository', 'public', CHARTS),
      helmRelease('redis', 'redis', {}, { sourceRef: { kind: 'HelmRepository', name: 'public' } }),
    ],
    'apps/dev/kustomization.yaml': { resources: ['../base'] },
    'apps/prod/kustomization.yaml': { resources: ['../base'], patches: [{ path: 'aks.yaml' }] },
    'apps/prod/aks.yaml': overlay('v1api20231001'),
    '.aso-ready.yaml': {},
  });
  return [folder, '--waivers', path.join(folder, '.aso-ready.yaml')];
});

test('a Flux repository shows each environment, and follows what is saved', async ({ page }) => {
  await page.goto(`${dashboard.url}/fleet`);
  const fleet = page.getByRole('table', { name: 'Fleet' });
  await expect(fleet).toContainText(
    /clusters\/dev\s*Incomplete.*v2\.19\.0.*clusters\/prod\s*Blocked.*v2\.16\.0/,
  );
  const unread = page.getByRole('region', { name: 'Unread sources' });
  await expect(unread.getByRole('listitem')).toHaveText([/charts\.example\.test.*the chart redis/]);

  await fleet.getByRole('link', { name: 'clusters/prod' }).click();
  await rowOf(page, 'aks').click();
  await expect(panelOf(page).getByRole('listitem').filter({ hasText: 'version-removed' })).toContainText(
    /[^/]apps\/prod\/aks\.yaml:8/,
  );
  await expect(panelOf(page)).toContainText(
    /charts\/aks\/Chart.*HelmRelease.*apps\/base\/kustom.*apps\/prod\/kustom.*clusters\/prod\/apps\.yaml:1/,
  );
  expect(await violationsOn(page)).toEqual([]);

  save('apps/prod/aks.yaml', overlay('v1api20240901'));
  await expect(verdictOf(page)).toHaveText('Incomplete');
  save('.aso-ready.yaml', { unreadSources: [{ url: CHARTS }] });
  await expect(page.getByRole('region', { name: 'Not checked' })).toContainText('reason: is needed');
  save('.aso-ready.yaml', {
    unreadSources: [{ url: CHARTS, reason: 'Only a cache', expires: '2099-01-01' }],
  });
  await expect(verdictOf(page)).toHaveText('Ready');
  await expect(unread.getByRole('listitem')).toHaveText([/Accepted.*2099-01-01: Only a cache/]);

  rmSync(path.join(folder, 'clusters/prod'), { recursive: true });
  rmSync(path.join(folder, 'apps/prod'), { recursive: true });
  await page.getByRole('button', { name: 'for all environments' }).click();
  await expect(page.getByRole('banner')).toContainText('clusters/dev');
  await expect(page.getByRole('link', { name: 'Fleet' })).toHaveCount(0);
});
