import { readFileSync } from 'node:fs';
import path from 'node:path';
import { dump } from 'js-yaml';
import { checkJson, command } from './command';
import { scratchFolder } from './scratch';

export type Files = Record<string, string | Buffer | object>;

export function yaml(...objects: object[]) {
  return objects.map((object) => dump(object, { noRefs: true, lineWidth: -1 })).join('---\n');
}

export function folderOf(files: Files) {
  const texts = Object.entries(files).map(([name, content]) => [
    name,
    typeof content === 'string' || Buffer.isBuffer(content) ? content : yaml(...[content].flat()),
  ]);
  return scratchFolder(Object.fromEntries(texts));
}

/** Checks a folder of files. Findings read `severity rule path file:line`, and leave out the infos. */
export function checkFiles(files: Files, flags: string[] = [], inside = '') {
  return checkFolder(folderOf(files), flags, inside);
}

export async function checkFolder(folder: string, flags: string[] = [], inside = '') {
  const { code, report } = await checkJson([path.join(folder, inside), ...flags]);
  const short = (text: string) => text.replaceAll(`${folder}/`, '');
  const findings = report.findings.filter(({ severity }) => severity !== 'info');
  return {
    code,
    report,
    findings: findings.map(({ severity, rule, path: field, location }) =>
      short(`${severity} ${rule} ${field} ${location?.file}:${location?.line}`),
    ),
    gaps: report.gaps.map(({ reason, subject }) => short(`${reason} ${subject}`)),
    messages: [...findings, ...report.gaps].map(({ message }) => message).join('\n'),
  };
}

/** Runs `fix` without --write and then with it. */
export async function fixFiles(files: Files, flags: string[] = []) {
  const folder = folderOf(files);
  const read = () =>
    Object.fromEntries(
      Object.keys(files).map((name) => [name, readFileSync(path.join(folder, name), 'utf8')]),
    );
  const before = read();
  const preview = await command(['fix', folder, ...flags]);
  const afterPreview = read();
  const { code, stdout } = await command(['fix', folder, '--write', ...flags]);
  return { folder, before, preview, afterPreview, code, summary: stdout, after: read() };
}
