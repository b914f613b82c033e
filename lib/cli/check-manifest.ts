// The program that `serve` starts for each pasted manifest.
import { json } from 'node:stream/consumers';
import { checkManifest } from '../server/manifest/check';
import type { ManifestJob } from '../server/manifest/process';
import { loadOperators } from './operators';

async function main(): Promise<void> {
  const { text, options, added } = (await json(process.stdin)) as ManifestJob;
  process.stdout.write(JSON.stringify(await checkManifest(text, options, loadOperators(added))));
}

void main();
