import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { program } from 'commander';
import { buildCatalogue } from '../../lib/catalogue/builder/build';
import { readBundles } from '../../lib/catalogue/builder/read-bundles';
import type { IndexFile } from '../../lib/catalogue/format';
import { openKinds, type Kind } from '../../lib/catalogue/kind';
import { isAfter, minorOf } from '../../lib/model/release';
import { formatRoleRules } from '../role-rules';
import { writeCatalogue } from '../write-catalogue';
import { describeReleases } from './describe';
import { downloadBundles, publishedReleases } from './upstream';

const CATALOGUE = 'catalogue/aso';
const DATES = `${CATALOGUE}/notes/releases.json`;
const ROLE_RULES = 'deploy/chart/role-rules.yaml';

const readJson = (file: string): unknown => JSON.parse(readFileSync(file, 'utf8'));

async function regenerate(releases: string[]): Promise<Kind[]> {
  const assets = mkdtempSync(path.join(tmpdir(), 'aso-ready-'));
  try {
    await downloadBundles(releases, assets);
    const generated = buildCatalogue(readBundles(assets));
    const kinds = openKinds({ index: generated.index, readGroup: (name) => generated.groups.get(name)! });
    writeCatalogue(generated, CATALOGUE);
    writeFileSync(ROLE_RULES, formatRoleRules({ kinds }));
    return kinds;
  } finally {
    rmSync(assets, { recursive: true });
  }
}

async function update(folder: string): Promise<void> {
  const known = (readJson(`${CATALOGUE}/index.json`) as IndexFile).releases;
  const notes = readJson(DATES) as { dates: Record<string, string> };
  const published = await publishedReleases();
  const minors = published
    .map(({ release }) => release)
    .filter((release) => release === minorOf(release) && known.every((own) => isAfter(release, own)));
  const undated = published.filter(({ release }) => !notes.dates[release]);
  const dated = undated.map(({ release }) => release);
  const added = [...new Set([...minors, ...dated])];
  if (added.length === 0) return console.log('The catalogue has every release.');

  const kinds = minors.length > 0 ? await regenerate([...known, ...minors]) : [];
  for (const { release, date } of undated) notes.dates[release] = date;
  writeFileSync(DATES, `${JSON.stringify(notes, null, 2)}\n`);

  const proposal = {
    branch: `catalogue/${added.join('-')}`,
    title: `Add ASO ${added.join(', ')} to the catalogue`,
    body: describeReleases(dated, minors, kinds),
  };
  mkdirSync(folder, { recursive: true });
  execFileSync('git', ['add', '--intent-to-add', CATALOGUE]);
  const patch = `--output=${path.join(folder, 'changes.patch')}`;
  execFileSync('git', ['diff', patch, 'HEAD', '--', CATALOGUE, ROLE_RULES]);
  writeFileSync(path.join(folder, 'proposal.json'), JSON.stringify(proposal));
  console.log(proposal.body);
}

await program
  .name('npm run catalogue:update --')
  .description("bring ASO's new releases into the catalogue of this clone, and say what they change")
  .argument('<folder>', 'where to leave the patch and the text of a pull request, if there is a release')
  .action(update)
  .parseAsync()
  .catch((error: Error) => program.error(error.message));
