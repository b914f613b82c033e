import os from 'node:os';
import { Argument, program } from 'commander';
import { aligned } from '../lib/model/util/words';
import { removeScratchFolders } from '../test/support/scratch';
import { benchAllCrds, benchCluster } from './cluster';
import { benchDashboard } from './dashboard';
import { benchDownloads } from './downloads';
import { benchGrowth } from './growth';
import { benchViewers, benchWatch } from './live';
import { benchManifests, benchStartUp } from './manifests';
import type { Comparison } from './measure';
import { benchRepository } from './repository';
import { benchRights } from './rights';
import { benchManifestsAtScale, benchScale } from './scale';

type Parts = Record<string, () => Promise<Comparison[]>>;

const USUAL: Parts = {
  'start-up': benchStartUp,
  manifests: benchManifests,
  growth: benchGrowth,
  repository: benchRepository,
  cluster: benchCluster,
  scale: benchScale,
  'scale-manifests': benchManifestsAtScale,
  watch: benchWatch,
  viewers: benchViewers,
  rights: benchRights,
  dashboard: benchDashboard,
  downloads: benchDownloads,
};

const PARTS: Parts = { ...USUAL, 'all-crds': () => benchAllCrds(program.opts().bundle) };

function hardware() {
  const memory = `${Math.round(os.totalmem() / 2 ** 30)} GiB`;
  return `${os.availableParallelism()} cores of ${os.cpus()[0].model}, ${memory}, ${os.type()} ${os.arch()}, Node ${process.version}`;
}

function cellsOf({ work, baseline, goal, unit, measured, against, peakMegabytes }: Comparison) {
  return [
    work,
    `${Math.round(measured)} ${unit}`,
    peakMegabytes ? `${Math.round(peakMegabytes)} MB` : '',
    baseline,
    `${Math.round(against)} ${unit}`,
    (measured / against).toFixed(2),
    `${measured / against <= goal ? 'meets' : 'MISSES'} ${goal}`,
  ];
}

program
  .name('npm run bench --')
  .addArgument(
    new Argument('[part...]', 'what to measure (default: all but all-crds)').choices(Object.keys(PARTS)),
  )
  .option('--bundle <file>', "upstream's CRDs of v2.20.0, for all-crds")
  .parse();

const rows = [];
try {
  for (const name of program.args.length > 0 ? program.args : Object.keys(USUAL)) {
    console.error(`Measuring ${name}`);
    rows.push(...(await PARTS[name]()).map(cellsOf));
  }
} finally {
  // What was measured before a failure is still worth seeing.
  const table = aligned([['Work', '', 'Peak', 'Baseline', '', 'Ratio', 'Goal'], ...rows]);
  console.log([hardware(), '', ...table].join('\n'));
  removeScratchFolders();
}
