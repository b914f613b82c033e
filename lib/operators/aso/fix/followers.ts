import { groupBy, remember } from '../../../model/util/collections';
import { namesInActions } from '../../../sources/files/references';
import { couldSelect } from '../../../sources/files/selectors';
import { namedBy, ODD_LAYOUT, patchedBy } from './change';
import { nameIn, type Subject } from './subject';
import type { Survey } from './survey';
import { describePlace, type Place, type TextFile } from './text-file';
import { selectorsOf, siteKey, siteOfObject, sitesIn, type Site } from './version-sites';

const BY_HAND = 'Change both by hand, or take the version out there and run fix again.';

/** An object, and where its version is written. */
export interface Holder {
  subject: Subject;
  sites: Site[];
  /** What names the same version to find the object, and so must move with it. */
  followers: Follower[];
}

export interface Follower {
  sites: Site[];
  /** Those that it ties together. */
  key: string;
  /** Why the objects cannot move to a version while it is there. */
  obstacle?: (to: string) => string | undefined;
}

/** A template does not parse as a whole, so its objects are not known to be patches. */
function isInPatch({ file, start }: Site): boolean {
  return file.mappings().some(({ entries }) => {
    const span = (entries.get('patch') ?? entries.get('patchesStrategicMerge'))?.value;
    return span !== undefined && span.start <= start && start < span.end;
  });
}

/** Ties the patches and selectors that name a version to the objects at it that they may be meant for. */
export function addFollowers(version: string, holders: Holder[], { files, builds }: Survey): void {
  const own = new Set(holders.flatMap(({ sites }) => sites.map(siteKey)));
  const byFile = groupBy(holders, ({ subject }) => subject.placeOf([]).file);
  const usersOf = (file: TextFile): Set<TextFile>[] =>
    builds.map(({ environment }) => environment.files).filter((used) => used.has(file));
  // By file and not by environment: an overlay may select an object in order to change its version, or to delete it.
  const builtWith = remember((file: TextFile) =>
    [...new Set(usersOf(file).flatMap((used) => [...used]))].flatMap((other) => byFile.get(other) ?? []),
  );
  function tie(follower: Follower, to: Holder[]): void {
    for (const holder of to) holder.followers.push(follower);
  }

  /** What other values switch on may deploy any folder, with this patch. */
  function holdOthers(place: Place, alike: Holder[]): void {
    const built = new Set(builtWith(place.file));
    const obstacle = `${describePlace(place)} selects by this version, and other values may apply it here, so no build can prove an edit. ${BY_HAND}`;
    tie(
      { sites: [], key: '', obstacle: () => obstacle },
      alike.filter((holder) => !built.has(holder)),
    );
  }

  function addSelectors(file: TextFile): void {
    const isUsed = usersOf(file).length > 0;
    const doubt = file.doubt ?? (isUsed ? undefined : 'no build here uses it');
    for (const selector of selectorsOf(file)) {
      if (!couldSelect(selector.version, version)) continue;
      const { start, end } = selector.versionSpan;
      const sites = sitesIn(file)(version).filter((site) => site.start >= start && site.start < end);
      const place = { file, line: file.lineAt(selector.start) };
      const cause = doubt ? `${doubt}, so no build can prove an edit` : 'would silently stop matching';
      const obstacle = (to: string): string | undefined =>
        (sites.length > 0 ? doubt : !couldSelect(selector.version, to))
          ? `${describePlace(place)} selects by this version, and ${cause}. ${BY_HAND}`
          : undefined;
      // One that has a variable, or matches any version, ties nothing together.
      const key = sites[0] ? siteKey(sites[0]) : '';
      const reach = doubt || file.isUnproved ? holders : builtWith(file);
      const isAlike = ({ subject: { kind } }: Holder): boolean =>
        couldSelect(selector.group, kind.group) && couldSelect(selector.kind, kind.kind);
      tie({ sites, key, obstacle }, namedBy(selector.name, reach.filter(isAlike)));
      if (file.isOfChart && sites.length > 0)
        holdOthers(place, namedBy(selector.name, holders.filter(isAlike)));
    }
  }

  function addPatches(file: TextFile): void {
    for (const found of file.objects()) {
      const { apiVersion, kind } = found.value;
      const sites = siteOfObject(file, found);
      const isAlike = ({
        subject: {
          found: { value },
        },
      }: Holder): boolean => value.apiVersion === apiVersion && value.kind === kind;
      if (file.isOfChart && (found.isPatch || sites.some(isInPatch)))
        holdOthers({ file, line: found.lineOf([]) }, patchedBy(nameIn(found.value), holders.filter(isAlike)));
      if (!String(apiVersion).endsWith(`/${version}`) || sites.some((site) => own.has(siteKey(site))))
        continue;
      // An object whose version a patch replaces is no patch itself.
      if (!found.isPatch && defined(file).has(`${String(kind)} ${found.lineOf([])}`)) continue;
      const alike = builtWith(file).filter(isAlike);
      const place = describePlace({ file, line: found.lineOf([]) });
      const obstacle = sites.length === 0 ? `${place} must change too. ${ODD_LAYOUT}` : undefined;
      const key = sites[0] ? siteKey(sites[0]) : '';
      tie({ sites, key, obstacle: () => obstacle }, patchedBy(nameIn(found.value), alike));
    }
  }
  const origins = groupBy(
    builds.flatMap(({ objects }) => objects.flatMap(({ parts }) => parts)),
    ({ placeOf }) => placeOf([]).file,
  );
  const defined = remember(
    (file: TextFile) =>
      new Set(
        origins.get(file)?.map(({ found, placeOf }) => `${String(found.value.kind)} ${placeOf([]).line}`),
      ),
  );

  /** Helm deletes what a test of `.Capabilities` no longer renders. */
  function addTests(file: TextFile): void {
    const lines = new Set(
      sitesIn(file)(version)
        .filter((site) => !own.has(siteKey(site)))
        .map(({ line }) => line),
    );
    const reach = usersOf(file).length > 0 ? builtWith(file) : holders;
    for (const name of reach[0] ? namesInActions(file.text, reach[0].subject.releases.catalogue) : []) {
      const line = file.lineAt(name.offset);
      if (name.version !== version || !lines.has(line)) continue;
      const obstacle = `${describePlace({ file, line })} selects by this version, and would silently stop matching. ${BY_HAND}`;
      const alike = reach.filter(({ subject }) => subject.kind.group === name.group);
      tie({ sites: [], key: '', obstacle: () => obstacle }, alike);
    }
  }

  for (const file of files.values()) {
    if (/\bversion["']?:/.test(file.text)) addSelectors(file);
    if (!file.text.includes(version)) continue;
    addPatches(file);
    addTests(file);
  }
  // A patch that no build has applied may be meant for any object of its kind.
  for (const patch of holders.filter(({ subject }) => subject.found.isPatch)) {
    const { kind, found, placeOf } = patch.subject;
    const { doubt } = placeOf([]).file;
    const obstacle =
      doubt &&
      `${describePlace(placeOf([]))} patches by this version, and ${doubt}, so no build can prove an edit. Change both by hand.`;
    const alike = holders.filter(
      ({ subject }) =>
        subject.kind.kind === kind.kind && subject.kind.group === kind.group && !subject.found.isPatch,
    );
    tie({ sites: [], key: patch.subject.id, obstacle: () => obstacle }, [
      patch,
      ...patchedBy(nameIn(found.value), alike),
    ]);
  }
}
