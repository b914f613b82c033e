import { rmSync, writeFileSync } from 'node:fs';
import { buildCommand } from './build/command.js';
import { packagesOf, thirdPartyNotices } from './build/notices.js';
import { buildPages } from './build/pages.js';
import { billOfMaterials } from './build/sbom.js';

rmSync('dist', { recursive: true, force: true });

const files = [...(await buildPages('dist/web')), ...(await buildCommand('dist'))];
const shipped = packagesOf(files);

writeFileSync('dist/sbom.cdx.json', `${JSON.stringify(billOfMaterials(files), null, 2)}\n`);

// Last, so that its presence means that the whole build is there.
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', thirdPartyNotices(shipped));
