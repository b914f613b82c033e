import { groupBy } from '../lib/model/util/collections';
import type { Manifest } from '../test/support/fixtures';
import { scratchFile, scratchFolder } from '../test/support/scratch';
import { inTurns, timeRow, type Comparison } from './measure';
import { manifestsOf, shortManifestsOf, yamlOf } from './support/manifest-files';
import { timeBaseline, timeCheck, timeProcess } from './support/processes';
import { TEAM_SIZE } from './support/team';

const SIZE = 10_000;

const ownFile = ({ metadata }: Manifest) => `${metadata.namespace}/${metadata.name}.yaml`;
const oneFile = () => 'rendered.yaml';

const LAYOUTS = [
  { layout: 'a file each', make: manifestsOf, fileOf: ownFile, goal: 3 },
  { layout: 'one stream', make: manifestsOf, fileOf: oneFile, goal: 2 },
  { layout: 'one stream, 18 lines each', make: shortManifestsOf, fileOf: oneFile, goal: 3 },
];

export async function benchManifests(): Promise<Comparison[]> {
  const rows = [];
  for (const { layout, make, fileOf, goal } of LAYOUTS) {
    const files = [...groupBy(make(SIZE), fileOf)].map(([file, held]) => [file, yamlOf(held)]);
    const folder = scratchFolder(Object.fromEntries(files));
    const [check, parse] = await inTurns(
      () => timeCheck([folder], SIZE),
      () => timeBaseline('parse-yaml.js', [folder], SIZE),
    );
    rows.push(timeRow(`check, 10,000 manifests, ${layout}`, check, 'js-yaml parsing them', parse, goal));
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
