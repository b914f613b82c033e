import { asObject, asText, type JsonObject } from '../../../model/util/json';
import { isObjectId } from '../names';
import type { OidcSettings } from '../settings';
import type { Identity } from './session';

type ClaimNames = Pick<OidcSettings, 'userClaim' | 'groupsClaim'>;

type ClaimProblem = 'no-user-claim' | 'email-unverified' | 'bad-groups-claim';

function hasOverage(claims: JsonObject, groupsClaim: string): boolean {
  const elsewhere = asObject(claims._claim_names);
  if (Object.hasOwn(elsewhere, groupsClaim)) return true;
  const isLeftOut = 'groups' in elsewhere || claims.hasgroups === true || claims.hasgroups === 'true';
  return isLeftOut && claims[groupsClaim] === undefined;
}

/** Reads an ID token's claims by the API server's rules. */
export function identityOf(
  claims: JsonObject,
  { userClaim, groupsClaim }: ClaimNames,
): Identity | ClaimProblem {
  const oid = typeof claims.oid === 'string' && isObjectId(claims.oid) ? claims.oid : undefined;
  // AKS knows a user who has no UPN, such as a guest, by object id.
  const name = asText(claims[userClaim] ?? (userClaim === 'upn' ? oid : null));
  if (name === null) return 'no-user-claim';
  if (userClaim === 'email' && 'email_verified' in claims && claims.email_verified !== true)
    return 'email-unverified';

  // A single group may come as a string.
  const groups: unknown[] = [claims[groupsClaim] ?? []].flat();
  if (!groups.every((group) => typeof group === 'string')) return 'bad-groups-claim';
  return { name, groups, oid, hasGroupOverage: hasOverage(claims, groupsClaim) };
}
