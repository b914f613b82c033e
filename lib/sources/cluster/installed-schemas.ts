import { isDeepStrictEqual } from 'node:util';
import { readCrdFacts, type DeclaredVersion } from '../../catalogue/builder/crd-facts';
import { valueAtRelease } from '../../catalogue/kind';
import { diffSchemas } from '../../catalogue/schema-diff';
import { isStorageVersion } from '../../catalogue/versions';
import type { InstalledKind, InstalledSchemas } from '../../model/installation';
import { compareReleases, covers, isAfter, minorOf } from '../../model/release';
import { stableId } from '../../model/stable-id';
import { remember } from '../../model/util/collections';
import { asObject } from '../../model/util/json';
import type { OperatorReader } from '../operator';
import type { Crd } from './kinds';

/** Leaves out the status, which is more than half of a CRD. */
function readKind({ group, kind, plural }: Crd, declared: DeclaredVersion[]): InstalledKind {
  const versions = declared.map((version) => {
    const root = asObject(asObject(version.schema).openAPIV3Schema);
    const properties = { spec: asObject(root.properties).spec };
    return { ...version, schema: { openAPIV3Schema: { ...root, properties } } };
  });
  const facts = readCrdFacts({ spec: { group, names: { kind, plural }, versions } });
  const { owner, armType, fixedName } = facts;
  const specs = facts.versions.map(({ name, storage, spec }) => ({ name, storage, spec }));
  return { group, kind, plural, owner, armType, fixedName, versions: specs };
}

/** Whether the catalogue has all that the CRD serves and accepts. */
function isKnown(crd: Crd, declared: DeclaredVersion[], { catalogue, crdRelease }: OperatorReader): boolean {
  const [kind, release] = [catalogue.kind(crd), crdRelease(crd)];
  if (!kind || crd.served.some((name) => !kind.versions.has(name))) return false;
  if (release === null) return true;
  if (!catalogue.hasSchemas(release)) return false;
  if (
    ![...kind.versions.values()].every(
      ({ name, served }) => !crd.served.includes(name) || covers(served, release),
    )
  )
    return false;
  // A storage version repeats its twin's fields.
  const written = declared.filter(({ name }) => !isStorageVersion(name));
  return readKind(crd, written).versions.every(({ name, spec }) => {
    const known = valueAtRelease(kind.versions.get(name)?.specHistory() ?? [], release);
    return known !== undefined && diffSchemas(spec, known, []).length === 0;
  });
}

/** Not one of another project's, which it lists only for the objects embedded in those. */
export function isOwn(crd: Crd, { catalogue, hasKind }: OperatorReader): boolean {
  return hasKind(crd, catalogue) && !catalogue.conventions.isHost?.(crd);
}

/** A CRD's schemas, only where they are the operator's and the catalogue lacks them. */
export function unknownSchemasOf(
  crd: Crd,
  declared: DeclaredVersion[],
  operator: OperatorReader,
): InstalledKind | undefined {
  return isOwn(crd, operator) && !isKnown(crd, declared, operator) ? readKind(crd, declared) : undefined;
}

/** Tells one cluster catalogue from another, so that a watcher checks its objects anew when the schemas change. */
export const schemasRevision = remember((schemas: InstalledSchemas) => stableId(JSON.stringify(schemas)));

// A watcher scans again at every event. The same CRDs give the same object, by which all that follows is cached.
const latest = new WeakMap<InstalledKind, InstalledSchemas>();

function reused(schemas: InstalledSchemas, first: InstalledKind): InstalledSchemas {
  const earlier = latest.get(first);
  if (earlier && isDeepStrictEqual(earlier, schemas)) return earlier;
  latest.set(first, schemas);
  return schemas;
}

/** The CRDs speak for the newest release that one is labelled with, whatever the Deployment runs. */
export function installedSchemasOf(everyCrd: Crd[], operator: OperatorReader): InstalledSchemas | undefined {
  const { catalogue, crdRelease } = operator;
  if (!everyCrd.some(({ schemas }) => schemas)) return undefined;
  const crds = everyCrd.filter((crd) => isOwn(crd, operator));
  const [release] = crds
    .flatMap((crd) => crdRelease(crd) ?? [])
    .sort((left, right) => compareReleases(right, left));
  if (!release) return undefined;

  const isCurrent = (crd: Crd): boolean => minorOf(crdRelease(crd) ?? release) === minorOf(release);
  // ASO leaves the CRD of a kind that it has dropped as it is.
  const isLeftover = (crd: Crd): boolean => {
    const until = catalogue.kind(crd)?.served.until;
    return Boolean(until && !isAfter(until, release));
  };
  const isWhole = !catalogue.hasSchemas(release);
  // Any other older CRD is yet to be upgraded, or is of a kind that this release drops. Only its bundle tells which.
  if (isWhole && !crds.every((crd) => (isCurrent(crd) && crd.schemas) || isLeftover(crd))) return undefined;
  const kinds = crds.filter(isCurrent).flatMap(({ schemas }) => schemas ?? []);
  return kinds[0] && reused({ release, isWhole, kinds }, kinds[0]);
}
