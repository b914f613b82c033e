import type { Inventory } from './inventory';
import { hide, maskName } from './masking/shapes';
import { namespaceOf } from './names';
import type { Resource } from './resource';
import { asObject, asText, type JsonObject } from './util/json';
import { isVariable } from './util/variables';

/** No namespace and no label's value can have this name. */
export const NO_TEAM = '(no team)';

const LABEL_VALUE = /^[A-Za-z\d]([\w.-]{0,61}[A-Za-z\d])?$/;

/** A manifest's label may hold anything, so only what Kubernetes would accept is kept. */
export function maskTeam(value: string): string {
  return LABEL_VALUE.test(value) ? maskName(value) : hide(value);
}

/** The value of the team label on an object as it was read. */
export function labelledTeam({ metadata }: JsonObject, label: string | undefined): string | null {
  const value = label === undefined ? null : asText(asObject(asObject(metadata).labels)[label]);
  return value ? maskTeam(value) : null;
}

export interface Membership {
  team: string;
  /** What decides was not read, is masked or is a variable, so it may be any team's. */
  isTeamUnknown?: true;
}

function labelled(value: string | null | undefined): Membership {
  if (value === null) return { team: NO_TEAM };
  return value !== undefined && LABEL_VALUE.test(value)
    ? { team: value }
    : { team: NO_TEAM, isTeamUnknown: true };
}

/** A resource's namespace; or, with a team label, its own value of that or else its namespace's. */
export function teamOf(resource: Resource, { teams }: Pick<Inventory, 'teams'>): Membership {
  const { team, namespace, origin } = resource;
  if (teams && team !== undefined) return labelled(team);
  if (namespace === null && origin === 'cluster') return { team: NO_TEAM };
  if (teams) {
    const isRead = namespace !== null && Object.hasOwn(teams.namespaces, namespace);
    return labelled(isRead ? teams.namespaces[namespace] : undefined);
  }
  const isOpen = namespace === null || isVariable(namespace);
  return { team: namespaceOf(resource), ...(isOpen && { isTeamUnknown: true }) };
}
