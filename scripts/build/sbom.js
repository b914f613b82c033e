import { readFileSync } from 'node:fs';
import path from 'node:path';
import { packagesOf } from './notices.js';

const COPY_IN_NEXT = /node_modules\/next\/dist\/compiled\/((?:@[^/]+\/)?[^/]+)\//;

function readJson(...segments) {
  return JSON.parse(readFileSync(path.join(...segments), 'utf8'));
}

function componentOf({ name, version, license }) {
  const purl = `pkg:npm/${name.replace('@', '%40')}@${version}`;
  const licenses = typeof license === 'string' ? [{ expression: license }] : undefined;
  return { type: 'library', 'bom-ref': purl, name, version, purl, licenses };
}

/** Next carries copies of other packages, and does not record their versions. */
function copiesInNext(files) {
  const names = files.flatMap((file) => COPY_IN_NEXT.exec(file.replaceAll(path.sep, '/'))?.[1] ?? []);
  return [...new Set(names)].sort().map((name) => ({ type: 'library', name }));
}

/** CycloneDX, from the files that went into the build. The lockfile would not do: it calls every package a tool. */
export function billOfMaterials(files) {
  const byPurl = new Map(
    packagesOf(files)
      .map((folder) => componentOf(readJson(folder, 'package.json')))
      .map((component) => [component.purl, component]),
  );
  return {
    bomFormat: 'CycloneDX',
    specVersion: '1.5',
    version: 1,
    metadata: { component: { ...componentOf(readJson('package.json')), type: 'application' } },
    components: [...byPurl.values()].map((component) =>
      component.name === 'next' ? { ...component, components: copiesInNext(files) } : component,
    ),
  };
}
