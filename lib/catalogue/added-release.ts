import { kindKey } from '../model/group-kind';
import { withFurtherFacts, type Schema } from '../model/schema';
import { once } from '../model/util/collections';
import { byName, droppedIn, endingAt, type ApiVersion, type Kind } from './kind';

function continuedVersion(earlier: ApiVersion, added: ApiVersion): ApiVersion {
  return {
    ...earlier,
    served: { from: earlier.served.from, until: null },
    specHistory: once(() => {
      const history = earlier.specHistory();
      // What an older file did not record is taken to be as it was.
      const latest = history.at(-1)?.[1];
      const own = added
        .specHistory()
        .map(([release, spec]): [string, Schema] => [release, withFurtherFacts(spec, latest)]);
      return [...history, ...own];
    }),
  };
}

function continuedKind(earlier: Kind, added: Kind, release: string): Kind {
  const known = [...earlier.versions.values()].map((version) => {
    const next = added.versions.get(version.name);
    return next ? continuedVersion(version, next) : endingAt(version, release);
  });
  const fresh = [...added.versions.values()].filter(({ name }) => !earlier.versions.has(name));
  return {
    ...earlier,
    served: { from: earlier.served.from, until: null },
    storage: [...earlier.storage, ...added.storage],
    versions: byName([...known, ...fresh]),
    secretFields: once(() => new Map([...earlier.secretFields(), ...added.secretFields()])),
  };
}

/** Carries the kinds on into a release whose own kinds a user has added. */
export function withAddedRelease(kinds: Kind[], added: Kind[], release: string): Kind[] {
  const addedByKey = new Map(added.map((kind) => [kindKey(kind), kind]));
  const knownKeys = new Set(kinds.map(kindKey));
  const continued = kinds.map((kind) => {
    const next = addedByKey.get(kindKey(kind));
    return next ? continuedKind(kind, next, release) : droppedIn(kind, release);
  });
  return [...continued, ...added.filter((kind) => !knownKeys.has(kindKey(kind)))];
}
