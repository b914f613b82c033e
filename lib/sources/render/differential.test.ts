import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { Readable } from 'node:stream';
import fc from 'fast-check';
import { loadAll } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import { FLUX, HELM, KUSTOMIZE } from '../../../test/support/build-tools';
import { operators } from '../../../test/support/fixtures';
import {
  fluxRepository,
  helmRepository,
  kustomizeRepository,
} from '../../../test/support/generated-repository';
import { repositoryOf } from '../../../test/support/gitops';
import type { Files } from '../../../test/support/repository';
import { manifestsReader } from '../manifests';

/** Flux marks what it applies. */
const FLUX_LABEL = /^ +kustomize\.toolkit\.fluxcd\.io\/name(space)?: .*\n/gm;

/** Holds our objects equal to what the tool prints in the repository itself. Where the tool fails, so must we. */
async function compare(
  repositories: fc.Arbitrary<Files>,
  runs: number,
  named: string,
  tool: string[],
  values?: string,
) {
  let built = 0;
  for (const files of fc.sample(repositories, runs)) {
    const folder = repositoryOf(files);
    const request = {
      paths: [path.join(folder, named)],
      values: values ? [path.join(folder, values)] : undefined,
    };
    const { roots } = await manifestsReader({ ...request, standardInput: Readable.from([]) }, operators)();
    const { status, stdout } = spawnSync(tool[0], tool.slice(1), { cwd: folder, encoding: 'utf8' });
    const [{ objects, plain, gaps }] = roots;
    expect({ files, isBuilt: gaps.length === 0 }).toEqual({ files, isBuilt: status === 0 });
    if (status !== 0) continue;
    const theirs = loadAll(stdout.replace(FLUX_LABEL, '').replace(/^ {2}labels:\n(?! {4})/gm, '')).filter(
      Boolean,
    );
    const ours = objects.filter((own) => !plain.has(own)).map(({ value }) => value);
    expect([ours.length, ours]).toEqual([theirs.length, expect.arrayContaining(theirs)]);
    built += 1;
  }
  expect(built).toBeGreaterThan(runs / 2);
}

describe('on generated repositories, the objects are those of', () => {
  it('kustomize build', () =>
    compare(kustomizeRepository, 25, 'prod', [
      ...[KUSTOMIZE!, 'build', 'prod', '--load-restrictor=LoadRestrictionsNone', '--enable-helm'],
    ]));

  it('helm template', () =>
    compare(helmRepository, 10, 'app', [HELM!, 'template', 'app', '-f', 'values.yaml'], 'values.yaml'));

  it.skipIf(!FLUX)('flux build', () =>
    compare(fluxRepository, 20, 'clusters/prod', [
      ...[FLUX!, 'build', 'kustomization', 'apps', '--path=./apps', '--dry-run'],
      '--kustomization-file=clusters/prod/apps.yaml',
    ]),
  );
});
