import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(licen[cs]e|notice|copying)\b/i;
const RULE = '='.repeat(80);

/** Also those in subfolders, since Next carries copies of other packages. */
function licenceFilesIn(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter(
      (entry) => entry.isFile() && LICENCE_FILE.test(entry.name) && !/\.([cm]?[jt]s|map)$/.test(entry.name),
    )
    .map(({ parentPath, name }) => path.relative(folder, path.join(parentPath, name)))
    .filter((file) => !file.includes('node_modules'))
    .sort();
}

function noticeOf(folder) {
  const read = (file) => readFileSync(path.join(folder, file), 'utf8').trim();
  const { name, version, license, author } = JSON.parse(read('package.json'));
  const texts = licenceFilesIn(folder).map((file) => `--- ${file}\n\n${read(file)}`);
  if (texts.length === 0 && !license) throw new Error(`${name} states no licence, so it cannot be bundled`);
  const facts = [`${name} ${version}`, license, author?.name ?? author].filter(Boolean);
  return [`${RULE}\n${facts.join(', ')}\n${RULE}`, ...texts].join('\n\n');
}

/** The folders of the packages that these files belong to. */
export function packagesOf(files) {
  const folders = files.flatMap((file) => PACKAGE_FOLDER.exec(file.replaceAll(path.sep, '/'))?.[0] ?? []);
  return [...new Set(folders)].sort();
}

export function thirdPartyNotices(folders) {
  const notices = folders.map(noticeOf);
  return `aso-ready includes code from these packages.\n\n${notices.join('\n\n')}\n`;
}
