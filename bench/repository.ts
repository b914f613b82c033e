import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { HELM, KUSTOMIZE } from '../test/support/build-tools';
import { repositoryOf } from '../test/support/gitops';
import { startServe } from '../test/support/serve';
import { inTurns, median, takeTurns, timeRow, type Comparison, type Sample } from './measure';
import { fluxRepository, type Builds } from './support/flux-repository';
import { residentMegabytes, timeCheck } from './support/processes';
import { openViewer } from './support/viewer';

/** Fewer are for a quick look. */
const ROOTS = Number(process.env.BENCH_ROOTS ?? 16);
const SAVE_LIMIT_MS = 5000;

/** Each save renames a resource, and counts once a viewer's rows have the new name. */
const SAVES: Record<string, [file: string, name: RegExp]> = {
  'a saved overlay, of one root': ['apps/team00/dev-0/archive.yaml', /team00archive\w*/],
  'a saved template, of all roots': ['charts/team00-api/templates/blobs.yaml', /-blobs\w*/],
};

/** What a script would do. It does not even parse what the tools print. */
function buildInTurn(cwd: string, { folders, releases }: Builds): Sample & { resources: number } {
  const run = (program: string, args: string[], input?: string) =>
    execFileSync(program, args, { cwd, input, env: { HOME: cwd } as never, encoding: 'utf8' });
  const start = performance.now();
  const printed = [
    ...folders.map((folder) => run(KUSTOMIZE!, ['build', folder])),
    ...releases.map(({ name, namespace, values }) =>
      run(HELM!, ['template', name, `charts/${name}`, '-n', namespace, '-f', '-'], JSON.stringify(values)),
    ),
  ];
  const milliseconds = performance.now() - start;
  return { milliseconds, resources: printed.join('').match(/^apiVersion: \w+\.azure\.com\//gm)!.length };
}

async function benchSaves(folder: string): Promise<Comparison[]> {
  const served = await startServe([folder]);
  const viewer = await openViewer(served);
  const megabytes: number[] = [];
  const rows = [];
  for (const [work, [name, pattern]] of Object.entries(SAVES)) {
    const file = path.join(folder, name);
    const [times] = await takeTurns([
      async (run) => {
        const text = readFileSync(file, 'utf8');
        const renamed = `${pattern.exec(text)![0]}${run}`;
        const [start, shown] = [performance.now(), viewer.untilShown(renamed)];
        writeFileSync(file, text.replace(pattern, renamed));
        await shown;
        const milliseconds = performance.now() - start;
        megabytes.push(residentMegabytes(served.pid));
        return milliseconds;
      },
    ]);
    const sample = { milliseconds: median(times), peakMegabytes: Math.max(...megabytes) };
    rows.push(timeRow(`serve, ${work}`, sample, 'the limit', { milliseconds: SAVE_LIMIT_MS }, 1));
  }
  assert.equal(viewer.errors, 0);
  viewer.close();
  await served.stop();
  return rows;
}

export async function benchRepository(): Promise<Comparison[]> {
  const { files, builds } = fluxRepository(ROOTS);
  const folder = repositoryOf(files);
  let resources = 0;
  const [tools, check] = await inTurns(
    async () => ({ resources } = buildInTurn(folder, builds)),
    () => timeCheck([folder], resources),
  );
  const work = `check, ${Object.keys(files).length} files, ${ROOTS} roots, ${resources} resources`;
  const baseline = `${builds.folders.length} kustomize and ${builds.releases.length} helm in turn`;
  return [timeRow(work, check, baseline, tools, 1), ...(await benchSaves(folder))];
}
