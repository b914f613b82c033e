import { dump } from 'js-yaml';
import { groupBy } from '../lib/model/util/collections';
import type { Manifest } from '../test/support/fixtures';
import { scratchFile, scratchFolder } from '../test/support/scratch';
import { inTurns, timeRow, type Comparison } from './measure';
import { buildObjects, OLD_RELEASE } from './support/objects';
import { timeBaseline, timeCheck, timeProcess } from './support/processes';
import { TEAM_SIZE } from './support/team';

const SIZE = 10_000;

const LAYOUTS: Record<string, (manifest: Manifest) => string> = {
  'a file each': ({ metadata }) => `${metadata.namespace}/${metadata.name}.yaml`,
  'one stream': () => 'rendered.yaml',
};

const manifestsOf = (size: number) => buildObjects(size, OLD_RELEASE).map(({ manifest }) => manifest);
const yamlOf = (manifests: Manifest[]) => manifests.map((manifest) => dump(manifest)).join('---\n');

export async function benchManifests(): Promise<Comparison[]> {
  const manifests = manifestsOf(SIZE);
  const rows = [];
  for (const [layout, fileOf] of Object.entries(LAYOUTS)) {
    const files = [...groupBy(manifests, fileOf)].map(([file, held]) => [file, yamlOf(held)]);
    const folder = scratchFolder(Object.fromEntries(files));
    const [check, parse] = await inTurns(
      () => timeCheck([folder], SIZE),
      () => timeBaseline('parse-yaml.js', [folder], SIZE),
    );
    rows.push(timeRow(`check, 10,000 manifests, ${layout}`, check, 'js-yaml parsing them', parse, 3));
  }
  return rows;
}

export async function benchStartUp(): Promise<Comparison[]> {
  // A resource group and a network with its subnets. The network group has the catalogue's largest file.
  const manifests = manifestsOf(TEAM_SIZE).slice(0, 8);
  const file = scratchFile(yamlOf(manifests), 'network.yaml');
  const [check, node] = await inTurns(
    () => timeCheck([file], manifests.length),
    () => timeProcess(process.execPath, ['-e', '0']),
  );
  return [timeRow('check, one file', check, 'node -e 0', node, 4)];
}
