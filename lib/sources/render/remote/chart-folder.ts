import { readdirSync } from 'node:fs';
import { maskName } from '../../../model/masking/shapes';
import { asObject } from '../../../model/util/json';
import { parseFile } from '../located';
import type { Repository } from '../repository';
import type { RemoteChart, Remotes } from './remotes';
import { remoteKey } from './tree';
import { isExactVersion, newestOf, noneFits, shownVersion } from './versions';

const HOMES = ['.', 'charts'];

/** A chart among the archives and folders that stand for its repository. Null if none has its name. */
export function chartIn(
  repository: Repository,
  { url, name, version }: RemoteChart,
): Awaited<ReturnType<Remotes['chart']>> {
  const { root, find, read, nameOf } = repository;
  const [archives, folders] = [new Map<string, string>(), new Map<string, string>()];
  for (const home of HOMES.flatMap((own) => find(root, own) ?? []).filter(({ isFolder }) => isFolder))
    for (const child of ['.', ...readdirSync(home.real).sort()]) {
      const own = child.slice(name.length + 1, -'.tgz'.length);
      if (child !== '.' && !child.startsWith(name)) continue;
      const entry = find(home.real, child);
      if (entry && child === `${name}-${own}.tgz` && isExactVersion(own)) archives.set(own, entry.real);
      const file = entry?.isFolder && find(entry.real, 'Chart.yaml');
      const chart = asObject(file && parseFile(read(file.real)).documents[0]?.value);
      if (entry && chart.name === name) folders.set(String(chart.version), entry.real);
    }

  const fitting = newestOf([...archives.keys(), ...folders.keys()], version || undefined);
  const archive = fitting && !folders.has(fitting) && archives.get(fitting);
  if (archive) return { ...read(archive), key: remoteKey(url, name) };
  const used = fitting ?? [...folders.keys()][0] ?? '';
  const folder = folders.get(used);
  if (!folder && archives.size > 0)
    throw noneFits(`archive of ${maskName(name)} in ${nameOf(root)}`, version);
  if (!folder) return null;
  const notice = `${nameOf(folder)} is at version ${shownVersion(used)}, and was checked in place of ${shownVersion(version)}.`;
  return { repository, folder, notices: fitting || !version ? [] : [notice] };
}
