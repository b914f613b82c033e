import { kindKey } from '../model/group-kind';
import type { InstalledKind, InstalledSchemas } from '../model/installation';
import {
  compareReleases,
  covers,
  isAfter,
  minorOf,
  type History,
  type Release,
  type ReleaseSpan,
} from '../model/release';
import { once, remember } from '../model/util/collections';
import { findSecretFields } from './builder/secret-fields';
import { kindLookup, type Catalogue } from './catalogue';
import { byName, droppedIn, endingAt, valueAtRelease, type ApiVersion, type Kind } from './kind';
import { withNote, withNotedSecrets } from './noted-release';

/** The cluster's word holds from its release up to the next one whose schemas the catalogue has. */
type Stretch = ReleaseSpan;

function kindOf({ versions, ...facts }: InstalledKind, from: string): Kind {
  const served = { from, until: null };
  return {
    ...facts,
    served,
    storage: versions.filter(({ storage }) => storage).map(({ name }) => [from, name]),
    versions: byName(
      versions.map(({ name, spec }) => ({
        name,
        served,
        specHistory: () => [[from, spec]],
        removedStatus: () => [],
      })),
    ),
    secretFields: once(() => new Map(Object.entries(findSecretFields(versions.map(({ spec }) => spec))))),
  };
}

/** The release at which the catalogue takes over again, if it has the subject there. */
function handoverOf(known: ReleaseSpan, { until }: Stretch): string | null {
  return until !== null && covers(known, until) ? until : null;
}

function splicedSpan(known: ReleaseSpan, own: ReleaseSpan, stretch: Stretch): ReleaseSpan {
  return {
    from: isAfter(known.from, own.from) ? own.from : known.from,
    until: own.until ?? (handoverOf(known, stretch) ? known.until : stretch.until),
  };
}

function splicedHistory<Value>(
  known: History<Value>,
  own: History<Value>,
  from: string,
  handover: string | null,
): History<Value> {
  const early = [...known.filter(([release]) => isAfter(from, release)), ...own];
  const resumed = handover === null ? undefined : valueAtRelease(known, handover);
  if (handover === null || resumed === undefined) return early;
  const late = known.filter(([release]) => isAfter(release, handover));
  return resumed === own.at(-1)?.[1] ? [...early, ...late] : [...early, [handover, resumed], ...late];
}

function splicedVersion(known: ApiVersion, own: ApiVersion, stretch: Stretch): ApiVersion {
  const handover = handoverOf(known.served, stretch);
  return {
    ...known,
    served: splicedSpan(known.served, own.served, stretch),
    specHistory: once(() => splicedHistory(known.specHistory(), own.specHistory(), stretch.from, handover)),
  };
}

function splicedKind(known: Kind | undefined, own: Kind, stretch: Stretch): Kind {
  const { from, until } = stretch;
  if (!known) return until === null ? own : droppedIn(own, until);
  const served = splicedSpan(known.served, own.served, stretch);
  const shared = [...known.versions.values()].flatMap((version) => {
    const installed = own.versions.get(version.name);
    if (installed) return splicedVersion(version, installed, stretch);
    if (isAfter(version.served.from, from)) return covers(served, version.served.from) ? version : [];
    const isGone = covers(version.served, from) && !handoverOf(version.served, stretch);
    return isGone ? { ...version, served: { ...version.served, until: from } } : version;
  });
  const extra = [...own.versions.values()]
    .filter(({ name }) => !known.versions.has(name))
    .map((version) => (until === null ? version : endingAt(version, until)));
  return {
    ...known,
    served,
    storage: splicedHistory(known.storage, own.storage, from, handoverOf(known.served, stretch)),
    versions: byName([...shared, ...extra]),
    secretFields: once(() => new Map([...own.secretFields(), ...known.secretFields()])),
  };
}

function withRelease(releases: Release[], release: string): Release[] {
  const minor = minorOf(release);
  const unlisted = [...new Set([minor, release])]
    .filter((version) => !releases.some((listed) => listed.version === version))
    .map((version) => ({ version, date: null, hasSchemas: true, isAdded: true }));
  return [...releases, ...unlisted]
    .map((listed) =>
      minorOf(listed.version) === minor ? { ...listed, hasSchemas: true, isAdded: true } : listed,
    )
    .sort((left, right) => compareReleases(left.version, right.version));
}

function extend(catalogue: Catalogue, installed: InstalledSchemas): Catalogue {
  const from = minorOf(installed.release);
  const next = catalogue.releases.find(
    ({ version, hasSchemas }) => hasSchemas && isAfter(version, installed.release),
  );
  const stretch = { from, until: next?.version ?? null };
  const { changes } = catalogue.notes;
  const ahead = changes.filter(({ release }) => release !== from && covers(stretch, release));

  const kinds = new Map(catalogue.kinds.map((kind) => [kindKey(kind), kind]));
  for (const facts of installed.kinds) {
    const own = withNotedSecrets(ahead.reduce(withNote, kindOf(facts, from)), changes);
    kinds.set(kindKey(own), splicedKind(catalogue.kind(own), own, stretch));
  }
  const isNew = installed.isWhole && !catalogue.hasSchemas(from);
  return {
    ...catalogue,
    ...kindLookup([...kinds.values()], catalogue.conventions),
    installed,
    releases: isNew ? withRelease(catalogue.releases, installed.release) : catalogue.releases,
    hasSchemas: (asked) => catalogue.hasSchemas(asked) || (isNew && minorOf(asked) === from),
  };
}

const extended = remember((catalogue: Catalogue) =>
  remember((installed: InstalledSchemas) => extend(catalogue, installed)),
);

/** The catalogue as one cluster needs it. Later releases stay upstream's, so what only a fork has ends with them. */
export function withInstalledSchemas(
  catalogue: Catalogue,
  installed: InstalledSchemas | undefined,
): Catalogue {
  return !installed || catalogue.installed === installed ? catalogue : extended(catalogue)(installed);
}
