import { crdName, kindKey } from '../../model/group-kind';
import type { Operators } from '../../model/operators';
import { groupBy } from '../../model/util/collections';
import { didYouMean, nearestName } from '../../model/util/nearest';
import { UserError } from '../../model/util/user-error';
import type { Catalogue } from '../catalogue';
import type { ApiVersion, Kind } from '../kind';
import { isPreview, predecessorOf, writtenVersions } from './version-order';

/** `name` is spelt as the catalogue spells it. */
type Subject = { name: string; catalogue: Catalogue } & ({ type: 'kind'; kind: Kind } | { type: 'arm' });

function aliasesOf(kind: Kind, catalogue: Catalogue): { alias: string; subject: Subject }[] {
  const subject: Subject = { type: 'kind', name: kindKey(kind), kind, catalogue };
  const names = new Set([kindKey(kind), crdName(kind), kind.kind, kind.plural].map((n) => n.toLowerCase()));
  const own = [...names].map((alias) => ({ alias, subject }));
  if (kind.armType === null) return own;
  return [
    ...own,
    { alias: kind.armType.toLowerCase(), subject: { type: 'arm', name: kind.armType, catalogue } },
  ];
}

/** The kinds that have schemas to compare. */
export function loggedKinds(
  operators: Operators<{ catalogue: Catalogue }>,
): { kind: Kind; catalogue: Catalogue }[] {
  return operators.flatMap(({ catalogue }) =>
    catalogue.releases.some(({ hasSchemas }) => hasSchemas)
      ? catalogue.kinds.map((kind) => ({ kind, catalogue }))
      : [],
  );
}

/** A kind by any of its names, or an ARM type, in any letter case. Throws a UserError that suggests one. */
export function findSubject(typed: string, operators: Operators<{ catalogue: Catalogue }>): Subject {
  const known = groupBy(
    loggedKinds(operators).flatMap(({ kind, catalogue }) => aliasesOf(kind, catalogue)),
    ({ alias }) => alias,
  );
  const namesOf = (alias = ''): string[] => [
    ...new Set(known.get(alias)?.map(({ subject }) => subject.name)),
  ];
  const name = typed.toLowerCase();
  const found = known.get(name)?.[0].subject;
  if (found && namesOf(name).length === 1) return found;
  if (found) throw new UserError(`${typed} is in several groups. Choose one: ${namesOf(name).join(', ')}`);

  // A right kind in a wrong group is a better guess than a lookalike in that group.
  const isArm = name.includes('/');
  const bare = (isArm ? name.split('/').at(-1) : name.split('.')[0]) ?? '';
  const nearest =
    !isArm && known.has(bare) ? bare : (nearestName(name, known.keys()) ?? nearestName(bare, known.keys()));
  const advice =
    didYouMean(namesOf(nearest).join(' or ') || undefined) ||
    ' Name one as in Vault.keyvault.azure.com or Microsoft.KeyVault/vaults.';
  throw new UserError(`The catalogue has no kind or ARM type ${JSON.stringify(typed)}.${advice}`);
}

/** By ASO's name for it, with or without the group. Throws a UserError that lists the versions. */
export function findVersion(kind: Kind, typed: string): ApiVersion {
  const versions = writtenVersions(kind);
  const wanted = typed.toLowerCase().replace(`${kind.group}/`, '');
  const found = versions.find(({ name }) => name === wanted);
  if (found) return found;
  const names = versions.map(({ name }) => name);
  throw new UserError(
    `${kindKey(kind)} has no version ${JSON.stringify(typed)}.${didYouMean(nearestName(wanted, names))} It has ${names.join(', ')}.`,
  );
}

/** `to` defaults to the newest stable version, and `from` to the predecessor of `to`. */
export function findVersionPair(
  kind: Kind,
  typed: { from?: string; to?: string },
): { from: ApiVersion; to: ApiVersion } {
  const versions = writtenVersions(kind);
  const newest = versions.find((version) => !isPreview(version)) ?? versions[0];
  const to = findVersion(kind, typed.to ?? newest?.name ?? '');
  const from = typed.from === undefined ? predecessorOf(to, versions) : findVersion(kind, typed.from);
  if (!from) throw new UserError(`${to.name} is the oldest version, so name one to compare it with`);
  return { from, to };
}
